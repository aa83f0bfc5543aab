"""The two SQLite files: the library, which is the user's, and the catalogue, which is a cache."""
