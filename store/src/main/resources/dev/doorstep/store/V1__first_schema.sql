-- Times are milliseconds since 1970, days are days since 1970, both in UTC.
-- Dialect.java spells out the words in braces for SQLite and for PostgreSQL.

-- The latest observations of a domain, for one family of profiles.
CREATE TABLE dossier (
  id           ${id},
  domain       ${text} NOT NULL,
  family       ${text} NOT NULL,
  first_seen   BIGINT  NOT NULL,
  cohort_id    BIGINT  NOT NULL,
  observations ${blob} NOT NULL,
  UNIQUE (domain, family)
) ${rewritten};
-- With the name in it, a search by prefix need not read the rows that it rules out.
CREATE INDEX dossier_by_cohort ON dossier (cohort_id, id, domain);

-- A cohort is the domains that statistics cannot tell apart. Both ids are hashes of their rows.
CREATE TABLE verdict (
  id     BIGINT  PRIMARY KEY,
  facets ${text} NOT NULL
) ${without_rowid};

CREATE TABLE cohort (
  id         BIGINT  PRIMARY KEY,
  family     ${text} NOT NULL,
  population ${text} NOT NULL,
  tld        ${text} NOT NULL,
  mail_host  ${text} NOT NULL,
  dns_host   ${text} NOT NULL,
  verdict_id BIGINT  NOT NULL
) ${without_rowid};
CREATE INDEX cohort_by_verdict ON cohort (verdict_id, family, population);
CREATE INDEX cohort_by_tld ON cohort (family, tld);
CREATE INDEX cohort_by_mail_host ON cohort (family, mail_host);
CREATE INDEX cohort_by_dns_host ON cohort (family, dns_host);

-- Counts as they stood at the end of a day on which they changed, and under day -1 as they stand.
CREATE TABLE rollup (
  family     ${text} NOT NULL,
  list_id    BIGINT  NOT NULL,
  dimension  ${text} NOT NULL,
  value      ${text} NOT NULL,
  population ${text} NOT NULL,
  day        INTEGER NOT NULL,
  domains    BIGINT  NOT NULL,
  counts     ${text} NOT NULL,
  PRIMARY KEY (family, list_id, dimension, value, population, day)
);
CREATE INDEX rollup_now ON rollup (family, list_id, dimension, value, population, domains) WHERE day = -1;

CREATE TABLE history (
  id         ${id},
  domain     ${text} NOT NULL,
  family     ${text} NOT NULL,
  at         BIGINT  NOT NULL,
  section    ${text} NOT NULL,
  was        ${text} NOT NULL,
  became     ${text} NOT NULL,
  expires_at BIGINT  NOT NULL
);
CREATE INDEX history_by_domain ON history (domain, family);
CREATE INDEX history_by_expiry ON history (expires_at);

CREATE TABLE list (
  id          ${lasting_id},
  name        ${text} NOT NULL UNIQUE,
  is_public   BOOLEAN NOT NULL,
  edition     BIGINT  NOT NULL,
  domains     BIGINT  NOT NULL,
  imported_at BIGINT  NOT NULL
);

-- The domains of all lists. Rounds first check them in the order of their ids.
CREATE TABLE watched (
  id     ${lasting_id},
  domain ${text} NOT NULL UNIQUE
);

CREATE TABLE list_member (
  watched_id BIGINT  NOT NULL,
  list_id    BIGINT  NOT NULL,
  edition    BIGINT  NOT NULL,
  is_public  BOOLEAN NOT NULL,
  PRIMARY KEY (watched_id, list_id)
) ${without_rowid};
CREATE INDEX list_member_by_list ON list_member (list_id, edition);
CREATE INDEX list_member_public ON list_member (watched_id) WHERE is_public;

-- Steps that wait for their time. A task that is being worked on has a holder, and falls due again
-- when that node's lease ends.
CREATE TABLE task (
  domain ${text} NOT NULL,
  queue  ${text} NOT NULL,
  lane   ${text} NOT NULL,
  due_at BIGINT  NOT NULL,
  holder ${text},
  PRIMARY KEY (domain, queue)
) ${rewritten};
CREATE INDEX task_by_lane ON task (queue, lane, due_at);
CREATE INDEX task_by_holder ON task (holder) WHERE holder IS NOT NULL;

-- The tasks of a lane wait for the same network or registry.
CREATE TABLE lane (
  queue         ${text} NOT NULL,
  name          ${text} NOT NULL,
  ready_at      BIGINT  NOT NULL,
  blocked_until BIGINT  NOT NULL,
  PRIMARY KEY (queue, name)
) ${without_rowid};
CREATE INDEX lane_by_readiness ON lane (queue, ready_at);

-- The processes that run rounds. While its lease stands, a node's holder is its id; then it is null.
CREATE TABLE node (
  id          ${text} PRIMARY KEY,
  holder      ${text} UNIQUE,
  name        ${text} NOT NULL,
  family      ${text} NOT NULL,
  contact     ${text},
  state       ${text} NOT NULL,
  rate        DOUBLE PRECISION NOT NULL,
  seen_at     BIGINT  NOT NULL,
  lease_until BIGINT  NOT NULL
);

-- The gate's ledger. Keys are hashed, so that a reservation can outlive a deleted domain.
CREATE TABLE reservation (
  key_hash   BIGINT  NOT NULL,
  expires_at BIGINT  NOT NULL
);
CREATE INDEX reservation_by_key ON reservation (key_hash, expires_at);

-- Addresses have 16 bytes and names have their labels reversed, so that a network or a domain with
-- all below it is a range.
CREATE TABLE contact (
  id              ${id},
  at              BIGINT  NOT NULL,
  node            ${text} NOT NULL,
  address         ${blob} NOT NULL,
  port            INTEGER NOT NULL,
  host_reversed   ${text} NOT NULL,
  path            ${text},
  domain_reversed ${text} NOT NULL,
  profile         ${text} NOT NULL,
  expires_at      BIGINT  NOT NULL
);
CREATE INDEX contact_by_address ON contact (address);
CREATE INDEX contact_by_host ON contact (host_reversed);
CREATE INDEX contact_by_domain ON contact (domain_reversed);

CREATE TABLE opt_out (
  target   ${text} PRIMARY KEY,
  scope    ${text} NOT NULL,
  note     ${text} NOT NULL,
  added_at BIGINT  NOT NULL
);

-- Scans that have begun and not finished.
CREATE TABLE scan (
  fingerprint ${text} PRIMARY KEY,
  started_at  BIGINT  NOT NULL
);

CREATE TABLE setting (
  name       ${text} PRIMARY KEY,
  value      ${text} NOT NULL,
  changed_at BIGINT  NOT NULL
);

-- The secrets of tokens and sessions are kept only as SHA-256 hashes.
CREATE TABLE token (
  name       ${text} PRIMARY KEY,
  hash       ${text} NOT NULL UNIQUE,
  scopes     ${text} NOT NULL,
  created_at BIGINT  NOT NULL
);

CREATE TABLE session (
  hash       ${text} PRIMARY KEY,
  token_hash ${text} NOT NULL,
  expires_at BIGINT  NOT NULL
);

-- Opt-outs that strangers have asked for, until the operator decides.
CREATE TABLE opt_out_request (
  id       ${lasting_id},
  target   ${text} NOT NULL,
  scope    ${text} NOT NULL,
  contact  ${text} NOT NULL,
  note     ${text} NOT NULL,
  filed_at BIGINT  NOT NULL
);
