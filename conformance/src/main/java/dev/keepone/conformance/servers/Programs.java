package dev.keepone.conformance.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds a server's programs, and installs them if they are missing. */
public final class Programs {
    static final boolean AS_ROOT = System.getProperty("user.name").equals("root");

    // Not the home directory, which a server that root starts as nobody could not read.
    private static final Path INSTALLS = Path.of("/var/tmp", "keepone-servers-" + System.getProperty("user.name"));

    private Programs() {}

    /**
     * The program's path.
     *
     * @param variable the environment variable that may name the server's installation, above its bin directory
     * @param debianPackage empty if Debian has none. A program of the same name on the PATH is then another product.
     */
    public static Path find(String program, String variable, String debianPackage, String condaPackage)
            throws IOException {
        String home = System.getenv(variable);
        if (home != null) {
            return in(List.of(Path.of(home, "bin"), Path.of(home, "sbin")), program)
                    .orElseThrow(() -> new IOException(variable + " is " + home + ", which has no bin/" + program));
        }
        Files.createDirectories(INSTALLS);
        Path prefix = INSTALLS.resolve(program);
        try (FileChannel turn =
                FileChannel.open(INSTALLS.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            turn.lock();
            if (installed(program, prefix, debianPackage).isEmpty()) {
                install(prefix, debianPackage, condaPackage);
            }
        }
        return installed(program, prefix, debianPackage)
                .orElseThrow(() -> new IOException("The tests need " + program + ". Install it, or put micromamba on"
                        + " the PATH so that they can, or set " + variable + " to where it is installed."));
    }

    private static Optional<Path> installed(String program, Path prefix, String debianPackage) throws IOException {
        List<Path> directories = new ArrayList<>(List.of(prefix.resolve("bin")));
        if (!debianPackage.isEmpty()) {
            directories.addAll(searchPath());
            Path versions = Path.of("/usr/lib/postgresql");
            if (Files.isDirectory(versions)) {
                try (Stream<Path> each = Files.list(versions)) {
                    each.sorted(Comparator.reverseOrder()).forEach(version -> directories.add(version.resolve("bin")));
                }
            }
        }
        return in(directories, program);
    }

    private static void install(Path prefix, String debianPackage, String condaPackage) throws IOException {
        if (AS_ROOT && !debianPackage.isEmpty() && onPath("apt-get").isPresent()) {
            run(List.of("apt-get", "update", "-qq"));
            run(List.of("apt-get", "install", "-y", "-qq", "--no-install-recommends", debianPackage));
        } else if (onPath("micromamba").isPresent()) {
            run(List.of(
                    "micromamba", "create", "-y", "-q", "-p", prefix.toString(), "-c", "conda-forge", condaPackage));
        }
    }

    static Optional<Path> onPath(String program) {
        return in(searchPath(), program);
    }

    private static List<Path> searchPath() {
        return Stream.of((System.getenv("PATH") + File.pathSeparator + "/usr/sbin").split(File.pathSeparator))
                .map(Path::of)
                .toList();
    }

    private static Optional<Path> in(List<Path> directories, String program) {
        return directories.stream()
                .map(directory -> directory.resolve(program))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** Runs a command to its end, and fails with its output. */
    static void run(List<String> command) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(new File("/")).redirectErrorStream(true);
        builder.environment().put("DEBIAN_FRONTEND", "noninteractive");
        Process process = builder.start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(String.join(" ", command) + " failed:\n" + output);
        }
    }
}
