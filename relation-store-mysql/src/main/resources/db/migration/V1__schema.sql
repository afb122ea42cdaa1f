-- Every shard has this schema. Times are milliseconds since the epoch, and what does not hold is NULL, which takes no
-- space. Only `since` is 0 then, being part of an index.
-- A follow state is 0 (none), 1 (requested) or 2 (following).

-- Who this server is, and its copy of the slot map. The one row always exists, so writes share-lock it, and erasure and
-- a change of the map lock it exclusively.
CREATE TABLE shard_identity (
  id      TINYINT    NOT NULL PRIMARY KEY,
  cluster CHAR(36)   NOT NULL,
  shard   INT        NOT NULL,
  version BIGINT     NOT NULL DEFAULT 0,
  layout  MEDIUMTEXT NULL
);

-- Each change to one of the user's rows in `following` locks this row and takes the next sequence number.
CREATE TABLE account (
  user_id    BIGINT  NOT NULL PRIMARY KEY,
  sequence   BIGINT  NOT NULL DEFAULT 0,
  following  BIGINT  NOT NULL DEFAULT 0,
  requested  BIGINT  NOT NULL DEFAULT 0,
  is_private TINYINT NULL -- Null until it is first set, so that an import overrides no choice.
);

-- The truth about a pair, on the shard of from_id. The version is the account's sequence number at the last change.
CREATE TABLE following (
  from_id            BIGINT  NOT NULL,
  to_id              BIGINT  NOT NULL,
  version            BIGINT  NOT NULL,
  state              TINYINT NOT NULL,
  since              BIGINT  NOT NULL,
  blocking           TINYINT NOT NULL DEFAULT 0,
  blocking_since     BIGINT  NULL,
  muting             TINYINT NOT NULL DEFAULT 0,
  muting_since       BIGINT  NULL,
  block_version      BIGINT  NULL,
  blocked_by         TINYINT NOT NULL DEFAULT 0,
  blocked_by_version BIGINT  NULL,
  undone             TINYINT NOT NULL DEFAULT 0, -- Bits for what was ever ended here: follow 1, block 2, mute 4.
  changed_at         BIGINT  NULL, -- Null in a row that came with a load.
  cause              TINYINT NULL, -- Of the last change: NULL a user, 1 import, 2 block, 3 erasure, 4 public.
  PRIMARY KEY (from_id, to_id),
  KEY newest (from_id, state, since, to_id)
);

-- The mirror of `following`, on the shard of to_id. The sequence number is that of to_id in `follower_count`.
CREATE TABLE follower (
  to_id          BIGINT  NOT NULL,
  from_id        BIGINT  NOT NULL,
  version        BIGINT  NOT NULL,
  state          TINYINT NOT NULL,
  since          BIGINT  NOT NULL,
  blocking       TINYINT NOT NULL DEFAULT 0,
  blocking_since BIGINT  NULL,
  muting         TINYINT NOT NULL DEFAULT 0,
  muting_since   BIGINT  NULL,
  sequence       BIGINT  NOT NULL,
  PRIMARY KEY (to_id, from_id),
  KEY newest (to_id, state, since, from_id)
);

-- Apart from `account`, so that a celebrity's own writes never wait for their fans.
CREATE TABLE follower_count (
  user_id        BIGINT  NOT NULL PRIMARY KEY,
  followers      BIGINT  NOT NULL,
  sequence       BIGINT  NOT NULL,
  follows_anyone TINYINT NOT NULL
);

-- The sums of `follower_count`, over the users whom this shard owns.
-- Whoever writes that table or `follower` locks this row first.
CREATE TABLE totals (
  id      TINYINT NOT NULL PRIMARY KEY,
  users   BIGINT  NOT NULL,
  follows BIGINT  NOT NULL
);
INSERT INTO totals VALUES (1, 0, 0);

-- Erased users, on every shard.
CREATE TABLE erased (
  user_id BIGINT NOT NULL PRIMARY KEY
);

-- Users who were named or erased, on their own shard. An empty name is none.
CREATE TABLE person (
  user_id   BIGINT NOT NULL PRIMARY KEY,
  erased_at BIGINT NULL,
  name      VARCHAR(200) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin NOT NULL DEFAULT ''
);

-- For each partition of Kafka's commands, which messages have been decided here.
CREATE TABLE receipts (
  log     BIGINT NOT NULL PRIMARY KEY,
  decided MEDIUMTEXT CHARACTER SET ascii NULL
);

-- Work that a write began. Asking again changes the generation, so a run that began earlier does not finish the job.
CREATE TABLE job (
  kind       ENUM('ACCEPT_REQUESTS', 'ERASE') NOT NULL,
  user_id    BIGINT NOT NULL,
  generation BIGINT NOT NULL,
  PRIMARY KEY (user_id, kind)
);

-- One row for each instance. beat_at is that instance's clock, read before the transaction began.
CREATE TABLE heartbeat (
  instance CHAR(36) NOT NULL PRIMARY KEY,
  beats    BIGINT   NOT NULL,
  beat_at  BIGINT   NOT NULL
);

-- How far this shard's `follower` has come in each source's binlog. The Redis lane reads the changes of this table.
CREATE TABLE mirror_position (
  source   INT        NOT NULL PRIMARY KEY,
  position MEDIUMTEXT NOT NULL
);

-- How far Redis has come in this shard's binlog. No lane reads its changes, or the Redis lane would feed itself.
CREATE TABLE cache_position (
  source   INT        NOT NULL PRIMARY KEY,
  position MEDIUMTEXT NOT NULL
);

-- The definitions of the captured tables that positions refer to.
CREATE TABLE lane_schema (
  name      CHAR(16)   NOT NULL,
  ordinal   INT        NOT NULL,
  statement MEDIUMTEXT NOT NULL,
  PRIMARY KEY (name, ordinal)
);

-- Transactions that a position must hold, or its copy is rebuilt. For the caches, the first that this server wrote as the
-- primary; for the graph, the last before slots changed hands.
CREATE TABLE lane_floor (
  id     TINYINT      NOT NULL PRIMARY KEY,
  server CHAR(36)     NOT NULL,
  caches VARCHAR(100) NOT NULL,
  graph  TEXT         NOT NULL
);
INSERT INTO lane_floor VALUES (1, '', '', '');

-- The last write of each shard before it handed slots to this one. The lanes of Kafka and search keep to that order.
CREATE TABLE inheritance (
  source    INT        NOT NULL PRIMARY KEY,
  gtid      MEDIUMTEXT NOT NULL,
  handed_at BIGINT     NOT NULL
);

-- A row for each time that the server was started, or these tables were made anew, since either may be a restore.
-- `inherited` has the transactions that the data held then. Blocks and erasures are mended afterwards.
CREATE TABLE server_run (
  name       VARCHAR(80) NOT NULL PRIMARY KEY,
  noticed_at BIGINT      NOT NULL,
  inherited  TEXT        NOT NULL,
  mended     TINYINT     NOT NULL
);

-- The instances that offer to run lanes and jobs. An offer expires by the server's own clock.
CREATE TABLE lease (
  instance   CHAR(36)    NOT NULL PRIMARY KEY,
  expires_at DATETIME(3) NOT NULL
);

-- Rows of leaving slots that have changed since their move began. other_id is -1 where no pair did.
CREATE TABLE departure (
  id       BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  user_id  BIGINT NOT NULL,
  other_id BIGINT NOT NULL
);

-- How far the copying from a source has come, and what the copied counts will add to the totals. Lanes pass over the
-- rest of a transaction that has written this row.
CREATE TABLE arrival (
  id          TINYINT NOT NULL PRIMARY KEY,
  steps       BIGINT  NOT NULL,
  source      INT     NOT NULL,
  part        INT     NOT NULL,
  after_user  BIGINT  NOT NULL,
  after_other BIGINT  NOT NULL,
  copied      BIGINT  NOT NULL,
  users       BIGINT  NOT NULL,
  follows     BIGINT  NOT NULL
);
INSERT INTO arrival VALUES (1, 0, -1, 0, 0, 0, 0, 0, 0);
