"""Users' files in; tables, drawings and sentences out."""
