"""What people read: the results table, the page, and the papers' tables and figures."""
