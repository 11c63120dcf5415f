"""The pages and spreadsheets that grading writes."""
