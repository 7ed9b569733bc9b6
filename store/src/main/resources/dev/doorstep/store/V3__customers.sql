-- An account that may be an email address is kept as its hash.
CREATE TABLE proof (
  id            ${text} PRIMARY KEY,
  account       ${text} NOT NULL,
  domain        ${text} NOT NULL,
  token         ${text} NOT NULL,
  state         ${text} NOT NULL,
  method        ${text},
  since         BIGINT  NOT NULL,
  check_method  ${text},
  check_outcome ${text},
  check_message ${text},
  checked_at    BIGINT,
  next_check_at BIGINT,
  UNIQUE (account, domain)
);
CREATE INDEX proof_by_domain ON proof (domain);
CREATE INDEX proof_by_next_check ON proof (next_check_at) WHERE next_check_at IS NOT NULL;
CREATE INDEX proof_pending ON proof (account) WHERE state = 'PENDING';

CREATE TABLE proof_change (
  id         ${lasting_id},
  proof_id   ${text} NOT NULL,
  domain     ${text} NOT NULL,
  was        ${text} NOT NULL,
  became     ${text} NOT NULL,
  at         BIGINT  NOT NULL,
  expires_at BIGINT  NOT NULL
);

-- Domains whose page has been viewed. While a check waits, not_before is set.
CREATE TABLE viewed (
  domain      ${text} NOT NULL,
  family      ${text} NOT NULL,
  client_hash BIGINT,
  place       BIGINT  NOT NULL,
  not_before  BIGINT,
  -- Whether the domain had no result before, and when a view last led to one.
  was_new     BOOLEAN NOT NULL,
  checked_at  BIGINT,
  forget_at   BIGINT  NOT NULL,
  PRIMARY KEY (domain, family)
);
CREATE INDEX viewed_waiting ON viewed (family, client_hash) WHERE not_before IS NOT NULL;
CREATE INDEX viewed_by_age ON viewed (family, forget_at);

ALTER TABLE token ADD COLUMN account ${text};
