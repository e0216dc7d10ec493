import {
  CREATE_DATABASE,
  DEPLOY,
  DEV_SERVER,
  DROP_DATABASE,
  destroys,
  destructive,
  EMPTY_DATABASE,
  each,
  endless,
  ends,
  GENERATE,
  installedBy,
  MIGRATION_STATUS,
  migrating,
  publishing,
  RESET_DATABASE,
  ROLL_BACK,
  SEED,
  SERVER,
  WATCHER,
  WRITE_MIGRATION,
  watches,
} from "../actions.ts";
import type { Action, Mode, Secrets, Tools } from "../tool.ts";

/** Statements that lose data, in SQL and in the document stores' shells. */
export const DESTRUCTIVE_STATEMENTS = [
  ...["drop database", "drop schema", "drop table", "drop owned", "drop keyspace", "truncate table", "truncate only"],
  ...["dropdatabase(", "deletemany({})"],
];
export const LOSES_DATA: Mode = {
  whenText: [...DESTRUCTIVE_STATEMENTS, "truncate ", "delete from", ".drop()"],
  purpose: "Delete data from the database",
  adds: ["destroys-data"],
};
const RESTORE = "Replace the database's data with a dump";
const MYSQL_LOGIN: Secrets = { joinedFlags: ["-p"] };
const DATABASE_SERVER: Action = {
  ...endless("Start a database server"),
  modes: [ends("--daemonize", "--fork", "--initialize*", "--version")],
};

export const DATABASE_TOOLS: Tools = {
  ...each(["psql", "pgcli", "sqlite3", "duckdb", "clickhouse", "clickhouse-client", "cockroach"], {
    modes: [LOSES_DATA],
  }),
  ...each(["mysql", "mariadb"], { modes: [LOSES_DATA], secrets: MYSQL_LOGIN }),
  ...each(["mongosh", "mongo", "cqlsh", "cypher-shell"], { modes: [LOSES_DATA], secrets: { flags: ["-p"] } }),
  ...each(["sqlcmd", "bcp"], { modes: [LOSES_DATA], secrets: { flags: ["-P"] } }),
  ...each(["mysqldump", "mariadb-dump", "mysqlimport"], { secrets: MYSQL_LOGIN }),
  mysqladmin: { secrets: MYSQL_LOGIN, verbs: { drop: DROP_DATABASE, create: CREATE_DATABASE } },
  dropdb: DROP_DATABASE,
  createdb: CREATE_DATABASE,
  pg_dropcluster: DROP_DATABASE,
  pg_restore: { purpose: "Load a dump into the database", modes: [destroys(RESTORE, "-c", "--clean")] },
  ...each(["mongorestore", "mongoimport"], { secrets: { flags: ["-p"] }, modes: [destroys(RESTORE, "--drop")] }),
  mongodump: { secrets: { flags: ["-p"] } },
  "redis-cli": {
    aliases: ["valkey-cli"],
    secrets: { flags: ["-a"] },
    modes: [
      { ...LOSES_DATA, whenText: ["flushall", "flushdb"], when: ["del", "DEL", "unlink", "UNLINK"] },
      watches("monitor", "MONITOR"),
    ],
  },
  etcdctl: { verbs: { del: destructive("Delete keys from the store"), watch: WATCHER } },
  influx: { secrets: { flags: ["-t"] }, verbs: { delete: destructive("Delete data from the database") } },
  "nats-server": { ...SERVER, modes: [ends("-v", "--version", "--signal", "-t")] },
  temporal: { commands: { "server start-dev": SERVER } },
  "kafka-topics": { aliases: ["kafka-topics.sh"], modes: [destroys("Delete a topic", "--delete")] },
  ...each(["postgres", "mysqld", "mongod", "redis-server", "memcached"], DATABASE_SERVER),

  flyway: { verbs: { migrate: migrating(), clean: DROP_DATABASE, undo: ROLL_BACK, info: MIGRATION_STATUS } },
  liquibase: {
    verbs: {
      update: migrating(),
      ...each(["drop-all", "dropAll"], DROP_DATABASE),
      ...each(["rollback", "rollback-count", "rollbackCount"], ROLL_BACK),
      status: MIGRATION_STATUS,
    },
  },
  goose: {
    verbs: {
      up: migrating(),
      ...each(["down", "down-to", "redo", "reset"], ROLL_BACK),
      create: WRITE_MIGRATION,
      status: MIGRATION_STATUS,
    },
  },
  migrate: {
    // A new migration may be named `drop`.
    commands: { create: WRITE_MIGRATION },
    verbs: { up: migrating(), down: ROLL_BACK, drop: DROP_DATABASE },
  },
  "sql-migrate": {
    commands: { up: migrating(), ...each(["down", "redo"], ROLL_BACK), new: WRITE_MIGRATION, status: MIGRATION_STATUS },
  },
  dbmate: {
    verbs: {
      ...each(["up", "migrate"], migrating()),
      ...each(["down", "rollback"], ROLL_BACK),
      drop: DROP_DATABASE,
      new: WRITE_MIGRATION,
    },
  },
  sqitch: { commands: { deploy: migrating(), ...each(["revert", "rebase"], ROLL_BACK) } },
  atlas: {
    commands: {
      ...each(["migrate apply", "schema apply"], migrating()),
      "migrate down": ROLL_BACK,
      "migrate diff": WRITE_MIGRATION,
      "schema clean": DROP_DATABASE,
    },
  },
  diesel: {
    commands: {
      "migration run": migrating(),
      ...each(["migration revert", "migration redo"], ROLL_BACK),
      "migration generate": WRITE_MIGRATION,
      "database reset": RESET_DATABASE,
    },
  },
  sqlx: {
    commands: {
      "migrate run": migrating(),
      "migrate revert": ROLL_BACK,
      "migrate add": WRITE_MIGRATION,
      "database drop": DROP_DATABASE,
      "database reset": RESET_DATABASE,
    },
  },
  "sea-orm-cli": {
    commands: {
      "migrate up": migrating(),
      ...each(["migrate down", "migrate reset", "migrate refresh"], ROLL_BACK),
      "migrate fresh": RESET_DATABASE,
      "migrate generate": WRITE_MIGRATION,
      "migrate status": MIGRATION_STATUS,
    },
  },
  hasura: { commands: { "migrate apply": migrating(destroys("Roll migrations back", "--down")), console: SERVER } },
  supabase: {
    commands: {
      "db reset": RESET_DATABASE,
      "db push": publishing("Migrate the hosted database"),
      "migration up": migrating(),
      "migration new": WRITE_MIGRATION,
      stop: { modes: [destroys("Stop the services and delete their data", "--no-backup")] },
      "functions deploy": DEPLOY,
      "functions serve": DEV_SERVER,
    },
  },
  ...installedBy("npm", {
    prisma: {
      valued: ["--schema"],
      commands: {
        generate: { ...GENERATE, modes: [watches("--watch")] },
        ...each(
          ["migrate deploy", "migrate dev"],
          migrating({ when: ["--create-only"], ...WRITE_MIGRATION, job: null }),
        ),
        "migrate reset": RESET_DATABASE,
        "migrate status": MIGRATION_STATUS,
        "db push": {
          purpose: "Make the database match the schema",
          modes: [
            destroys("Make the database match the schema, even if data is lost", "--force-reset", "--accept-data-loss"),
          ],
        },
        "db seed": SEED,
        "db execute": { modes: [LOSES_DATA] },
        studio: SERVER,
      },
    },
    "drizzle-kit": {
      commands: {
        migrate: migrating(),
        push: {
          purpose: "Make the database match the schema",
          modes: [destroys("Make the database match the schema, even if data is lost", "--force")],
        },
        generate: WRITE_MIGRATION,
        studio: SERVER,
      },
    },
    "graphile-migrate": {
      commands: { migrate: migrating(), reset: RESET_DATABASE, watch: { ...WATCHER, modes: [ends("--once")] } },
    },
    knex: {
      verbs: {
        ...each(["migrate:latest", "migrate:up"], migrating()),
        ...each(["migrate:rollback", "migrate:down"], ROLL_BACK),
        "migrate:make": WRITE_MIGRATION,
        "seed:run": SEED,
      },
    },
    sequelize: {
      aliases: ["sequelize-cli"],
      packages: ["sequelize-cli"],
      verbs: {
        "db:migrate": migrating(),
        "db:migrate:undo*": ROLL_BACK,
        "db:drop": DROP_DATABASE,
        "db:seed:undo*": EMPTY_DATABASE,
        "db:seed*": SEED,
      },
    },
    typeorm: {
      aliases: ["typeorm-ts-node-commonjs", "typeorm-ts-node-esm"],
      verbs: {
        "migration:run": migrating(),
        "migration:revert": ROLL_BACK,
        "migration:generate": WRITE_MIGRATION,
        "schema:drop": DROP_DATABASE,
      },
    },
    "mikro-orm": {
      verbs: {
        "migration:up": migrating(),
        "migration:down": ROLL_BACK,
        "schema:drop": DROP_DATABASE,
        ...each(["schema:fresh", "migration:fresh"], RESET_DATABASE),
      },
    },
    ...each(["node-pg-migrate", "db-migrate", "migrate-mongo"], {
      verbs: { up: migrating(), ...each(["down", "redo", "reset"], ROLL_BACK) },
    }),
  }),
};
