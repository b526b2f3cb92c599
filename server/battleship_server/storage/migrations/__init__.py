"""Each module takes a database from the format before to its own. Once released, it is fixed."""
