package dev.keepone.jdbc;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.jar.JarEntry;
import java.util.regex.Pattern;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.sqlite.util.LibraryLoaderUtil;

/** What the launcher has done once, so that later runs on a database start sooner. Not for other programs. */
public final class DriverRehearsal {
    /** Parts of the drivers that an ordinary connection does not use. */
    private static final Pattern UNUSED = Pattern.compile(
            "/(ds|xa|osgi|gss|sspi|replication|largeobject|translation|fastpath|pool|aws|parsec|gssapi)/");

    private DriverRehearsal() {}

    /**
     * Writes SQLite's native library where the launcher tells the driver to look, which spares it unpacking one on each
     * start. The file is its owner's alone, and appears whole or not at all.
     */
    public static void keepSqliteLibrary() throws IOException {
        String folder = System.getProperty("org.sqlite.lib.path");
        String name = System.getProperty("org.sqlite.lib.name");
        if (folder == null || name == null) {
            return;
        }
        String resource = LibraryLoaderUtil.getNativeLibResourcePath() + "/" + LibraryLoaderUtil.getNativeLibName();
        Path part = Files.createTempFile(Path.of(folder), name, ".new");
        try (InputStream library = LibraryLoaderUtil.class.getResourceAsStream(resource)) {
            if (library != null) {
                Files.write(part, library.readAllBytes(), WRITE, SYNC);
                Files.move(part, part.resolveSibling(name), ATOMIC_MOVE);
            }
        } finally {
            Files.deleteIfExists(part);
        }
    }

    /** Makes a table {@code t} with {@code id}, {@code k} and {@code seen} in each embedded engine that runs here. */
    public static List<String> sampleDatabases(Path directory) {
        List<String> urls = new ArrayList<>();
        for (String engine : List.of("sqlite", "duckdb")) {
            String url = "jdbc:" + engine + ":" + directory.resolve("sample." + engine);
            try (Connection connection = DriverManager.getConnection(url);
                    Statement statement = connection.createStatement()) {
                statement.execute("CREATE TABLE t (id INTEGER PRIMARY KEY, k INTEGER, seen TIMESTAMP)");
                statement.execute("INSERT INTO t VALUES (1, 1, '2024-01-30 09:00:00'), (2, 1, '2024-01-31 09:00:00')");
                urls.add(url);
            } catch (SQLException | LinkageError e) {
                // There is no native library for this platform, and so nothing to rehearse.
            }
        }
        return urls;
    }

    /** Loads what a run on a server needs, as far as that can be done with no server. */
    public static void loadServerClasses() throws IOException {
        for (String member : List.of("org/postgresql/Driver", "org/mariadb/jdbc/Driver", "dev/keepone/jdbc/Database")) {
            URL resource = Objects.requireNonNull(DriverRehearsal.class.getResource("/" + member + ".class"));
            if (resource.openConnection() instanceof JarURLConnection jar) {
                String prefix = member.substring(0, member.lastIndexOf('/'));
                Collections.list(jar.getJarFile().entries()).stream()
                        .map(JarEntry::getName)
                        .filter(name -> name.startsWith(prefix) && name.endsWith(".class"))
                        .filter(name -> !UNUSED.matcher(name).find())
                        .forEach(DriverRehearsal::load);
            }
        }
        try {
            // As in a login to PostgreSQL.
            SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(new PBEKeySpec(new char[] {'a'}, new byte[1], 1, 256));
        } catch (GeneralSecurityException e) {
            // Then no login uses these classes either.
        }
    }

    private static void load(String file) {
        try {
            Class.forName(
                    file.substring(0, file.lastIndexOf('.')).replace('/', '.'),
                    false,
                    DriverRehearsal.class.getClassLoader());
        } catch (ClassNotFoundException | LinkageError e) {
            // It needs an optional library.
        }
    }
}
