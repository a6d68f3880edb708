"""Users' changes: corrections, decisions about entities, topics, dossiers and follows."""
