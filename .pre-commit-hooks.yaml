- id: playspec-validate
  name: playspec validate
  description: Read each changed spec, run its examples, and play it at random.
  entry: playspec validate --only-specs
  language: python
  types: [yaml]
