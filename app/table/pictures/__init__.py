"""Pictures and portraits. `encoding.decoded` opens every file, and `storage` keeps the script's pictures."""
