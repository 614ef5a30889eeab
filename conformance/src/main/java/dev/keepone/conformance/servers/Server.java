package dev.keepone.conformance.servers;

import dev.keepone.core.sql.Dialect;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** A database server on a free loopback port. It and its data go when it is closed or this JVM ends, however it ends. */
public final class Server implements AutoCloseable {
    /** MariaDB or, when the tests are run with -Dmysql, MySQL. */
    public static final Dialect MYSQL_FAMILY = System.getProperty("mysql") == null ? Dialect.MARIADB : Dialect.MYSQL;

    /** Runs the server until standard input closes, which it does even if the JVM is killed. */
    private static final String KEEPER = """
            directory=$1 signal=$2
            shift 2
            "$@" </dev/null &
            server=$!
            trap '' INT TERM
            cat >/dev/null
            kill -s "$signal" "$server"
            wait
            rm -rf "$directory"
            """;

    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final Map<Dialect, Server> SHARED = new EnumMap<>(Dialect.class);

    private final Dialect dialect;
    private final Path directory;
    private final int port;
    private final String password = UUID.randomUUID().toString();
    private final AtomicInteger databases = new AtomicInteger();
    private final Process keeper;

    /** This JVM's one server of a kind: POSTGRES, MARIADB or MYSQL. It does not sync its writes. */
    public static synchronized Server shared(Dialect dialect) {
        return SHARED.computeIfAbsent(
                dialect,
                _ -> start(
                        dialect,
                        dialect == Dialect.POSTGRES
                                ? List.of("--fsync=off", "--jit=off")
                                : List.of("--innodb-flush-log-at-trx-commit=0", "--innodb-file-per-table=0")));
    }

    /** A server of the caller's own, with default settings but for the given options. */
    public static Server start(Dialect dialect, List<String> options) {
        try {
            return new Server(dialect, options);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot start " + dialect.id() + ": " + e.getMessage(), e);
        }
    }

    private Server(Dialect dialect, List<String> options) throws IOException {
        this.dialect = dialect;
        this.directory = Files.createTempDirectory("keepone-" + dialect.id());
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            this.port = free.getLocalPort();
        }
        boolean postgres = dialect == Dialect.POSTGRES;
        List<String> command =
                new ArrayList<>(List.of("sh", "-c", KEEPER, "sh", directory.toString(), postgres ? "QUIT" : "KILL"));
        command.addAll(postgres ? preparePostgres() : prepareMySql());
        command.addAll(options);
        this.keeper = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("log").toFile())
                .start();
        awaitConnections();
    }

    private List<String> preparePostgres() throws IOException {
        Path server = Programs.find("postgres", "KEEPONE_POSTGRES_HOME", "postgresql", "postgresql")
                .toRealPath();
        Path passwordFile = Files.writeString(directory.resolve("password"), password);
        List<String> asUser = new ArrayList<>();
        if (Programs.AS_ROOT) {
            // PostgreSQL refuses to run as root.
            Programs.run(List.of("chown", "-R", "65534", directory.toString()));
            asUser.addAll(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
        }
        String data = "--pgdata=" + directory.resolve("data");
        Programs.run(join(
                asUser,
                server.resolveSibling("initdb").toString(),
                data,
                "--username=" + user(),
                "--pwfile=" + passwordFile,
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--locale=C.UTF-8",
                "--no-sync"));
        return join(
                asUser,
                server.toString(),
                "-D" + directory.resolve("data"),
                "--port=" + port,
                "--listen_addresses=127.0.0.1",
                "--unix_socket_directories=");
    }

    private List<String> prepareMySql() throws IOException {
        List<String> common = List.of(
                "--no-defaults", "--datadir=" + directory.resolve("data"), "--user=" + System.getProperty("user.name"));
        Path server;
        List<String> own;
        if (dialect == Dialect.MARIADB) {
            server = Programs.find("mariadbd", "KEEPONE_MARIADB_HOME", "mariadb-server-core", "mariadb");
            Path home = server.toRealPath().resolveSibling("..").normalize();
            if (!Files.exists(home.resolve("bin/my_print_defaults"))) {
                // The installer needs it, and Debian packs it with the client.
                Programs.find("my_print_defaults", "KEEPONE_MARIADB_HOME", "mariadb-client-core", "mariadb");
            }
            Path installer = home.resolve(
                    Files.exists(home.resolve("scripts/mariadb-install-db"))
                            ? "scripts/mariadb-install-db"
                            : "bin/mariadb-install-db");
            Programs.run(join(
                    prefixed(installer, common),
                    "--basedir=" + home,
                    "--auth-root-authentication-method=normal",
                    "--skip-name-resolve",
                    "--skip-test-db"));
            own = List.of("--character-set-server=utf8mb4");
        } else {
            server = Programs.find("mysqld", "KEEPONE_MYSQL_HOME", "", "mysql-server>=8.0.13");
            Programs.run(join(prefixed(server, common), "--initialize-insecure"));
            own = List.of("--mysqlx=OFF", "--sync-binlog=0");
        }
        Path setUp = Files.writeString(directory.resolve("set-up.sql"), """
                DELETE FROM mysql.%s WHERE user IN ('root', '');
                FLUSH PRIVILEGES;
                CREATE USER %s@'%%' IDENTIFIED BY '%s';
                GRANT ALL ON *.* TO %2$s@'%%' WITH GRANT OPTION;
                """.formatted(
                        dialect == Dialect.MARIADB ? "global_priv" : "user", user(), password));
        List<String> command = join(
                prefixed(server, common),
                "--port=" + port,
                "--bind-address=127.0.0.1",
                "--socket=" + directory.resolve("socket"),
                "--init-file=" + setUp);
        command.addAll(own);
        return command;
    }

    private static List<String> prefixed(Path program, List<String> arguments) {
        return join(List.of(program.toString()), arguments.toArray(String[]::new));
    }

    private static List<String> join(List<String> start, String... rest) {
        List<String> all = new ArrayList<>(start);
        all.addAll(List.of(rest));
        return all;
    }

    private void awaitConnections() throws IOException {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (true) {
            try {
                DriverManager.getConnection(url(systemDatabase())).close();
                return;
            } catch (SQLException e) {
                if (Instant.now().isAfter(deadline)) {
                    String log = Files.readString(directory.resolve("log"));
                    close();
                    throw new IOException("it takes no connections. Its log says:\n" + log, e);
                }
                LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
            }
        }
    }

    private String systemDatabase() {
        return dialect == Dialect.POSTGRES ? "postgres" : "mysql";
    }

    public Dialect dialect() {
        return dialect;
    }

    public int port() {
        return port;
    }

    /** The user who may do anything. */
    public String user() {
        return "tester";
    }

    public String password() {
        return password;
    }

    /** A database's JDBC URL, with the user and password. */
    public String url(String database) {
        return url(database, user()) + "&password=" + password;
    }

    /** A database's JDBC URL, with no password. */
    public String url(String database, String user) {
        return "jdbc:" + (dialect == Dialect.POSTGRES ? "postgresql" : "mariadb") + "://127.0.0.1:" + port + "/"
                + database + "?user=" + user
                + switch (dialect) {
                    case MYSQL -> "&sslMode=disable&allowPublicKeyRetrieval=true";
                    case MARIADB -> "&sslMode=disable";
                    default -> "";
                };
    }

    /** Creates an empty database, and returns its name. */
    public String newDatabase() {
        String name = "db" + databases.incrementAndGet();
        try (Connection connection = DriverManager.getConnection(url(systemDatabase()));
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + name);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return name;
    }

    /** A connection to a new, empty database. */
    public Connection connect() throws SQLException {
        return DriverManager.getConnection(url(newDatabase()));
    }

    @Override
    public void close() throws IOException {
        keeper.getOutputStream().close();
        keeper.onExit().join();
    }
}
