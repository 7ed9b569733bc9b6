-- Only a name of three labels or more can lie below a domain that opts out. Most names have two,
-- and cost nothing here.
CREATE INDEX dossier_deep ON dossier (domain) WHERE domain LIKE '%.%.%';
CREATE INDEX watched_deep ON watched (domain) WHERE domain LIKE '%.%.%';
