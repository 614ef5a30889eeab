package dev.keepone.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.core.KeeponeException;
import dev.keepone.jdbc.engine.SqlFailure;
import java.io.File;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where a database is, and how to log in. The password is taken out of the URL at once and given to the driver apart,
 * so that no message can repeat it. Only the one driver that is needed is loaded.
 */
public final class DatabaseUrl {
    private static final String HOST = "(?:[\\w.-]*|\\[[\\w:.%]+])(?::\\d+)?";
    private static final String ADDRESS =
            "(?<place>" + HOST + "(?:," + HOST + ")*(?:/[^?@;=&]*)?)(?:\\?(?<query>[\\w.-]+=.*))?";
    private static final String SCHEME = "(?<jdbc>jdbc:)?(?<scheme>postgres(?:ql)?|mysql|mariadb)(?<mode>:[a-z-]+)?://";
    private static final Pattern SERVER = Pattern.compile(SCHEME + "(?:(?<login>.*?)@)??" + ADDRESS, Pattern.DOTALL);
    private static final Pattern FILE =
            Pattern.compile("(?:jdbc:)?(?<scheme>sqlite|duckdb):(?<path>[^?;]*)(?<query>[?;].*)?", Pattern.DOTALL);
    private static final String PASSWORD = "password";

    /** MariaDB's options that choose how to encrypt, or name a certificate to check against. */
    private static final String TLS_OPTION = "(?i)sslMode|useSsl|serverSslCert|trustStore|trustCertificateKeyStoreUrl";

    /** SQLITE_OPEN_READWRITE and SQLITE_OPEN_URI, without SQLITE_OPEN_CREATE. */
    private static final String SQLITE_OPEN_EXISTING = Integer.toString(0x02 | 0x40);

    private final String scheme;
    private final String shown;
    private final String forDriver;
    private final Map<String, String> properties;

    /** The server refused the login, and no password had been given. */
    public static final class PasswordNeededException extends KeeponeException {
        private static final long serialVersionUID = 1L;

        private PasswordNeededException(String message, Throwable cause) {
            super(message, cause);
        }
    }

    private DatabaseUrl(String scheme, String shown, String forDriver, Map<String, String> properties) {
        this.scheme = scheme;
        this.shown = shown;
        this.forDriver = forDriver;
        this.properties = Map.copyOf(properties);
    }

    /** Reads a JDBC URL. The {@code jdbc:} may be left out, and {@code user:password@} may come before the host. */
    public static DatabaseUrl parse(String text) {
        Matcher file = FILE.matcher(text.strip());
        if (file.matches()) {
            return ofFile(
                    file.group("scheme"), file.group("path"), Objects.requireNonNullElse(file.group("query"), ""));
        }
        Matcher server = SERVER.matcher(text.strip());
        if (!server.matches()) {
            // The text is not repeated, since it may hold a password anywhere.
            throw new KeeponeException("Cannot read the database URL. Write it like"
                    + " jdbc:postgresql://host:5432/sales?user=me, jdbc:mariadb://host/sales?user=me,"
                    + " jdbc:mysql://host/sales?user=me, jdbc:sqlite:sales.db or jdbc:duckdb:sales.duckdb.");
        }
        String scheme = server.group("scheme").replaceFirst("^postgres$", "postgresql");
        Map<String, String> properties = new HashMap<>();
        if (server.group("login") != null) {
            String[] login = server.group("login").replace("+", "%2B").split(":", 2);
            properties.put("user", decoded(login[0]));
            if (login.length > 1) {
                properties.put(PASSWORD, decoded(login[1]));
            }
        }
        for (String pair : Objects.requireNonNullElse(server.group("query"), "").split("&", -1)) {
            String[] parts = pair.split("=", 2);
            String value = parts.length > 1 ? parts[1] : "";
            // Each scheme's own driver decides whether its values are percent-encoded.
            properties.put(
                    parts[0].equalsIgnoreCase(PASSWORD) ? PASSWORD : parts[0],
                    scheme.equals("mariadb") ? value : decoded(value));
        }
        properties.remove("");
        if (properties.getOrDefault("user", "").toLowerCase(Locale.ROOT).contains(PASSWORD + "=")) {
            throw new KeeponeException("Put & between the user and the password in the database URL.");
        }
        String place = Objects.requireNonNullElse(server.group("mode"), "") + "://" + server.group("place");
        String driverScheme = scheme.equals("mysql") ? "mariadb" : scheme;
        return new DatabaseUrl(
                scheme,
                "jdbc:" + scheme + place,
                "jdbc:" + driverScheme + place + (server.group("place").contains("/") ? "" : "/"),
                properties);
    }

    private static DatabaseUrl ofFile(String scheme, String path, String query) {
        String name = fileName(path);
        if (name.isEmpty() || !Files.isRegularFile(Path.of(name))) {
            throw new KeeponeException("The database file \"" + name + "\" does not exist. keepone never creates one;"
                    + " check the path.");
        }
        Map<String, String> properties = scheme.equals("sqlite")
                ? Map.of("open_mode", SQLITE_OPEN_EXISTING)
                : Map.of("jdbc_stream_results", "true", "autoinstall_known_extensions", "false");
        String url = "jdbc:" + scheme + ":" + path;
        return new DatabaseUrl(scheme, url, url + query, properties);
    }

    private static String fileName(String path) {
        return path.startsWith("file:") ? decoded(path.substring(5).replace("+", "%2B")) : path;
    }

    private static String decoded(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException e) {
            // A lone percent sign stands for itself.
            return text.replace("%2B", "+");
        }
    }

    /** Adds a password, unless the URL has one or names a file. */
    public DatabaseUrl withPassword(String password) {
        return file().isPresent() ? this : withDefault(PASSWORD, password);
    }

    /** Adds the password in KEEPONE_DB_PASSWORD, or else in the engine's own PGPASSWORD or MYSQL_PWD. */
    public DatabaseUrl withPasswordFrom(Map<String, String> environment) {
        return Stream.of("KEEPONE_DB_PASSWORD", scheme.equals("postgresql") ? "PGPASSWORD" : "MYSQL_PWD")
                .map(environment::get)
                .filter(Objects::nonNull)
                .findFirst()
                .map(this::withPassword)
                .orElse(this);
    }

    /** For work that changes nothing. DuckDB then shares the file with other readers. */
    public DatabaseUrl forReading() {
        return scheme.equals("duckdb") ? withDefault("duckdb.read_only", "true") : this;
    }

    private DatabaseUrl withDefault(String name, String value) {
        Map<String, String> all = new HashMap<>(properties);
        all.putIfAbsent(name, value);
        return new DatabaseUrl(scheme, shown, forDriver, all);
    }

    /** The database's file, if it is one. */
    public Optional<Path> file() {
        return fileOf(shown);
    }

    /** Empty for a server, and for a database in memory. */
    static Optional<Path> fileOf(String url) {
        Matcher file = FILE.matcher(url);
        return file.matches()
                ? Optional.of(new File(fileName(file.group("path"))))
                        .filter(File::isFile)
                        .map(File::toPath)
                : Optional.empty();
    }

    Connection connect(Settings settings) {
        Instant deadline = Instant.now().plus(settings.lockWait());
        while (true) {
            try {
                return withTlsIfOffered();
            } catch (SQLException e) {
                SqlFailure failure = new SqlFailure(e);
                // DuckDB does not wait for another process to close the file.
                if (!failure.reason().contains("Could not set lock")
                        || Instant.now().isAfter(deadline)) {
                    throw refusal(failure);
                }
                LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
            }
        }
    }

    /**
     * Encrypts whenever it can, as the drivers of PostgreSQL and MySQL do; MySQL's default login depends on that.
     * MariaDB's driver would insist on a checked certificate, which MySQL and MariaDB before 11.4 lack as installed.
     */
    private Connection withTlsIfOffered() throws SQLException {
        if (!(scheme.equals("mysql") || scheme.equals("mariadb"))
                || properties.keySet().stream().anyMatch(name -> name.matches(TLS_OPTION))) {
            return open();
        }
        try {
            return withDefault("sslMode", "trust").open();
        } catch (SQLException e) {
            if (!String.valueOf(e.getMessage()).contains("ssl not enabled")) {
                throw e;
            }
            return withDefault("sslMode", "disable").open();
        }
    }

    private Connection open() throws SQLException {
        Properties all = new Properties();
        all.putAll(properties);
        String driver = switch (scheme) {
            case "postgresql" -> {
                all.putIfAbsent("ApplicationName", "keepone");
                yield "org.postgresql.Driver";
            }
            case "sqlite" -> "org.sqlite.JDBC";
            case "duckdb" -> "org.duckdb.DuckDBDriver";
            default -> {
                // Otherwise a server could ask for any of the client's files.
                all.putIfAbsent("allowLocalInfile", "false");
                all.putIfAbsent("tinyInt1isBit", "false");
                yield "org.mariadb.jdbc.Driver";
            }
        };
        try {
            Connection connection = Class.forName(driver)
                    .asSubclass(Driver.class)
                    .getConstructor()
                    .newInstance()
                    .connect(forDriver, all);
            if (connection == null) {
                throw new SQLException("the driver does not accept this URL");
            }
            return connection;
        } catch (ReflectiveOperationException e) {
            throw new KeeponeException("The driver " + driver + " is not on the class path.", e);
        }
    }

    private KeeponeException refusal(SqlFailure failure) {
        String message = "Cannot connect to " + shown + ": " + failure.reason();
        boolean login = failure.state().startsWith("28") || failure.reason().contains("no password was provided");
        return login && !properties.containsKey(PASSWORD)
                ? new PasswordNeededException(message + " Put the password in KEEPONE_DB_PASSWORD.", failure.error())
                : new KeeponeException(message, failure.error());
    }

    /** The URL without its user, password and options. */
    @Override
    public String toString() {
        return shown;
    }
}
