# Charts and the report.
