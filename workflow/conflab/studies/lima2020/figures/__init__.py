"""The figures, which only draw what the tables hold."""
