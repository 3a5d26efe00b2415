"""The SQLite file: its tables, connections and migrations. It holds JSON, and knows no rules."""
