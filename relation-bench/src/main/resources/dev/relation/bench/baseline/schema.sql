CREATE TABLE account (
  user_id    BIGINT  NOT NULL PRIMARY KEY,
  following  BIGINT  NOT NULL DEFAULT 0,
  followers  BIGINT  NOT NULL DEFAULT 0,
  is_private BOOLEAN NOT NULL DEFAULT FALSE
);

CREATE TABLE following (
  user_id  BIGINT NOT NULL,
  other_id BIGINT NOT NULL,
  since    BIGINT NOT NULL,
  PRIMARY KEY (user_id, other_id),
  KEY newest (user_id, since, other_id)
);

CREATE TABLE followers LIKE following;

CREATE TABLE blocking LIKE following;
