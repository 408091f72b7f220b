"""Games behind the interfaces of other libraries."""
