"""What every product shares: configs, tables, errors, lettering, reports and output."""
