"""The full-screen client. Text reaches widgets only as `Content`, which is never read as markup."""
