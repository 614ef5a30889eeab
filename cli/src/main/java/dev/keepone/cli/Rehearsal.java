package dev.keepone.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Goes through the common commands once, so that the launcher can archive the classes that they load. */
public final class Rehearsal {
    private Rehearsal() {}

    public static void main(String[] args) throws IOException {
        Path directory = Files.createTempDirectory("keepone");
        try {
            Files.writeString(directory.resolve("in.csv"), "id,at,n\n" + "1,2024-01-31 09:00,1.5\n".repeat(20_000));
            // Large enough to be sifted, and to be written past the cache.
            Files.writeString(
                    directory.resolve("large.csv"),
                    "id,at,n,text\n"
                            + ("1,31/01/2024,1," + "a".repeat(999) + "\n1,31/01/2024,2,\n2,,3,\n").repeat(37_000));
            Files.writeString(directory.resolve("in.jsonl"), "{\"id\":1,\"at\":\"a\"}\n".repeat(2));
            Files.writeString(directory.resolve("rule.yaml"), "key: [id]\norder-by:\n  - max: at\n  - n desc\n");
            Files.writeString(
                    directory.resolve("cdap.json"),
                    "{\"name\": \"Deduplicate\", \"properties\": {\"filterOperation\": \"at:max\"}}");
            Files.writeString(directory.resolve("koheesio.toml"), "columns = [\"id\"]\nsort_columns = \"at\"\n");
            try (InputStream workbook = Rehearsal.class.getResourceAsStream("rehearsal.xlsx")) {
                Files.copy(workbook, directory.resolve("in.xlsx"));
            }
            Main.configureLibraries();
            Terminal.system();
            Terminal silent = new Terminal(
                    InputStream.nullInputStream(), OutputStream.nullOutputStream(), OutputStream.nullOutputStream());
            for (String command : List.of(
                    "run @in.csv -k id --max at --min n -o @out.csv --removed @old.csv.gz --report @report.json",
                    "run @old.csv.gz --keep last --drop n --max-removed 100% --memory 64m --threads 2",
                    "run @in.jsonl -k id --order-by at --in-place",
                    "run @in.jsonl --rule @cdap.json",
                    "run @in.jsonl --rule @koheesio.toml",
                    "run @in.csv --rule @rule.yaml",
                    "find @in.csv -k id --max at",
                    "check @in.csv -k id",
                    "find @large.csv -k id --max at --max n --html @page.html",
                    "run @large.csv -k id --all-rows --rank-column r -o @out.csv",
                    "run @large.csv -k id --max at --type at=timestamp:dd/MM/yyyy -o @out.jsonl",
                    "run @in.csv -k id --all-rows --rank-column r -o @in.parquet",
                    "run @in.parquet -k id --max at -o @out.parquet",
                    "run @in.parquet -k id --max at -o @out.csv",
                    "find @in.parquet -k id --max at",
                    "check @in.parquet -k id",
                    "run @in.xlsx -k order_id --max updated_at",
                    "run --help")) {
                Main.run(
                        silent,
                        Stream.of(command.split(" "))
                                .map(word -> word.startsWith("@")
                                        ? directory.resolve(word.substring(1)).toString()
                                        : word)
                                .toArray(String[]::new));
            }
            DatabaseRehearsal.run(silent, directory);
        } finally {
            try (Stream<Path> files = Files.list(directory)) {
                for (Path file : files.toList()) {
                    Files.delete(file);
                }
            }
            Files.delete(directory);
        }
    }
}
