-- Where alerts go. List 0 stands for the changes of all proofs of ownership. The URL and the secret
-- are needed to send, so they cannot be hashed.
CREATE TABLE webhook (
  id          ${lasting_id},
  list_id     BIGINT  NOT NULL,
  url         ${text} NOT NULL,
  format      ${text} NOT NULL,
  secret      ${text} NOT NULL,
  created_at  BIGINT  NOT NULL,
  quiet_until BIGINT  NOT NULL,
  is_gone     BOOLEAN NOT NULL
);

-- A section that has changed on a list with a webhook, with the dossier as it was before. It is
-- written with the change, and stays until it has become an alert or come to nothing.
CREATE TABLE alert_lead (
  domain     ${text} NOT NULL,
  family     ${text} NOT NULL,
  section    ${text} NOT NULL,
  baseline   ${blob} NOT NULL,
  changed_at BIGINT  NOT NULL,
  due_at     BIGINT  NOT NULL,
  expires_at BIGINT  NOT NULL,
  PRIMARY KEY (domain, family, section)
);
CREATE INDEX alert_lead_by_turn ON alert_lead (family, due_at);

-- What a list has been told about a domain. The same fact is news again only if the domain was seen
-- to be otherwise at holds_until or later.
CREATE TABLE alert_told (
  domain      ${text} NOT NULL,
  list_id     BIGINT  NOT NULL,
  fact_hash   BIGINT  NOT NULL,
  holds_until BIGINT  NOT NULL,
  expires_at  BIGINT  NOT NULL,
  PRIMARY KEY (domain, list_id, fact_hash)
);

-- An alert's domains lie apart from it, and its message is made from both when it is sent, so that
-- an opt-out can take one domain out.
CREATE TABLE alert (
  id         ${text} PRIMARY KEY,
  list_id    BIGINT  NOT NULL,
  kind       ${text} NOT NULL,
  profile    ${text},
  section    ${text},
  cause      ${text},
  raised_at  BIGINT  NOT NULL,
  expires_at BIGINT  NOT NULL
);

CREATE TABLE alert_subject (
  alert_id   ${text} NOT NULL,
  domain     ${text} NOT NULL,
  details    ${text} NOT NULL,
  expires_at BIGINT  NOT NULL,
  PRIMARY KEY (alert_id, domain)
);

-- The outbox. A node that is sending a delivery holds it until leased_until.
CREATE TABLE delivery (
  id           ${lasting_id},
  webhook_id   BIGINT  NOT NULL,
  alert_id     ${text} NOT NULL,
  state        ${text} NOT NULL,
  attempts     INTEGER NOT NULL,
  due_at       BIGINT  NOT NULL,
  leased_until BIGINT  NOT NULL,
  attempted_at BIGINT,
  outcome      ${text},
  expires_at   BIGINT  NOT NULL
);
CREATE INDEX delivery_by_webhook ON delivery (webhook_id, state, due_at);

-- Set in the transaction that raises the change's alerts.
ALTER TABLE proof_change ADD COLUMN is_alerted BOOLEAN NOT NULL DEFAULT false;
CREATE INDEX proof_change_to_alert ON proof_change (id) WHERE NOT is_alerted;
