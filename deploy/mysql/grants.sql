-- All that the service's login needs. Run this on every shard, after:
--   CREATE DATABASE relation;
--   CREATE USER relation IDENTIFIED BY '...';

-- Always.
GRANT SELECT, INSERT, UPDATE, DELETE ON relation.* TO relation;

-- Always, to read the binlog. MySQL grants these for the whole server only, so the login can read the changes of any
-- other database there. Debezium asks for RELOAD and SHOW DATABASES only for its snapshots, and the lanes take none.
GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO relation;

-- Only while the tables are made: at the first start, at `shards add`, and at an upgrade that changes them.
-- INDEX is for the table in which Flyway keeps their history.
GRANT CREATE, ALTER, INDEX ON relation.* TO relation;

-- Only to load an empty service by `import`, which needs CREATE and ALTER too. Without them it takes the write path.
GRANT DROP, LOCK TABLES ON relation.* TO relation;
