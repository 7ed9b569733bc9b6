-- The DKIM selectors that a list gives for a domain, parted by spaces. Most lists give none.
ALTER TABLE list_member ADD COLUMN dkim_selectors ${text};
CREATE INDEX list_member_with_selectors ON list_member (watched_id) WHERE dkim_selectors IS NOT NULL;
