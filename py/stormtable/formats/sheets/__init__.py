"""Characters as people keep them: stat blocks, spreadsheets and Roll20 exports."""
