"""What a panel shows. Nothing here sends anything."""
