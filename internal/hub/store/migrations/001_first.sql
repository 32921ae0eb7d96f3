-- A released migration never changes: add a file. Words in braces are the dialect's.
-- Times are milliseconds since 1970, by the database's clock.

CREATE TABLE secrets (
	name  TEXT PRIMARY KEY,
	value {bytes} NOT NULL
);

CREATE TABLE players (
	id     TEXT PRIMARY KEY,
	name   TEXT NOT NULL,
	seen   BIGINT NOT NULL,
	banned BOOLEAN NOT NULL DEFAULT FALSE,
	reason TEXT NOT NULL DEFAULT ''
);
CREATE INDEX players_banned ON players (id) WHERE banned;

CREATE TABLE leases (
	hub     TEXT PRIMARY KEY,
	address TEXT NOT NULL,
	expires BIGINT NOT NULL
);

CREATE TABLE rooms (
	num         {serial},
	id          TEXT NOT NULL UNIQUE,
	game        TEXT NOT NULL,
	terms       TEXT NOT NULL,
	listed      BOOLEAN NOT NULL,
	rated       BOOLEAN NOT NULL,
	pool        TEXT NOT NULL,
	code        TEXT NOT NULL,
	watch_code  TEXT NOT NULL,
	address     TEXT NOT NULL,
	opened      BIGINT NOT NULL,
	active      BIGINT NOT NULL,
	phase       TEXT NOT NULL DEFAULT 'waiting',
	host        TEXT NOT NULL,
	host_name   TEXT NOT NULL,
	host_claim  TEXT NOT NULL,
	guest       TEXT NOT NULL DEFAULT '',
	guest_name  TEXT NOT NULL DEFAULT '',
	guest_claim TEXT NOT NULL DEFAULT '',
	-- Whether the host is connected to the owner, and until when one who is on the way counts as well.
	present     BOOLEAN NOT NULL DEFAULT FALSE,
	expected    BIGINT NOT NULL,
	owner       TEXT NOT NULL DEFAULT '',
	epoch       BIGINT NOT NULL DEFAULT 0,
	-- The tick of one of its last entries in the log, or 0 if it has none.
	anchor      BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX rooms_idle ON rooms (phase, active);
CREATE INDEX rooms_vacant ON rooms (phase, num) WHERE phase = 'waiting' AND guest = '' AND (listed OR rated);
CREATE INDEX rooms_live ON rooms (phase, num) WHERE phase = 'playing' AND (listed OR rated);
CREATE INDEX rooms_address ON rooms (address) WHERE phase IN ('waiting', 'playing');
CREATE INDEX rooms_host ON rooms (host) WHERE phase <> 'closed';
CREATE INDEX rooms_guest ON rooms (guest) WHERE phase <> 'closed';

-- The codes of open rooms, in canonical form.
CREATE TABLE codes (
	code TEXT PRIMARY KEY,
	room BIGINT NOT NULL
);
CREATE INDEX codes_room ON codes (room);

-- The rooms' entries, by the quarter of a second in which they came. Each has the tick of its room's previous one.
CREATE TABLE log (
	tick     BIGINT NOT NULL,
	room     BIGINT NOT NULL,
	seq      BIGINT NOT NULL,
	previous BIGINT NOT NULL,
	entry    {bytes} NOT NULL,
	PRIMARY KEY (tick, room, seq)
);

-- A game outlives its room. Its ID is the room's with the game's number, which is what counts it once.
CREATE TABLE games (
	num        {serial},
	id         TEXT NOT NULL UNIQUE,
	game       TEXT NOT NULL,
	ended      BIGINT NOT NULL,
	rated      BOOLEAN NOT NULL,
	public     BOOLEAN NOT NULL,
	host       TEXT NOT NULL,
	host_name  TEXT NOT NULL,
	guest      TEXT NOT NULL,
	guest_name TEXT NOT NULL,
	winner     TEXT NOT NULL,
	reason     TEXT NOT NULL,
	record     {bytes} NOT NULL
);
CREATE INDEX games_public ON games (num) WHERE public;
CREATE INDEX games_host ON games (host, num);
CREATE INDEX games_guest ON games (guest, num);

CREATE TABLE ratings (
	player      TEXT NOT NULL,
	game        TEXT NOT NULL,
	rating      DOUBLE PRECISION NOT NULL,
	deviation   DOUBLE PRECISION NOT NULL,
	volatility  DOUBLE PRECISION NOT NULL,
	provisional BOOLEAN NOT NULL,
	games       BIGINT NOT NULL,
	played      BIGINT NOT NULL,
	PRIMARY KEY (player, game)
);
CREATE INDEX ratings_best ON ratings (game, provisional, rating DESC);
