"""What `playspec validate` needs around the playtest: files, records and formats."""
