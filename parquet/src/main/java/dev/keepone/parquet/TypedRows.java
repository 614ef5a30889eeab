package dev.keepone.parquet;

import dev.keepone.files.io.Input;
import dev.keepone.parquet.pages.Footer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Rows that state their own types, made ready to select from in DuckDB. They last until the next are loaded.
 *
 * @param from what follows FROM
 * @param position the SQL for a number that grows from row to row
 */
public record TypedRows(List<Export.Value> values, String from, String position) {
    public static TypedRows ofParquet(EmbeddedDuckDb duckDb, ParquetFiles files, TempFolder folder) {
        List<Footer> footers = new ArrayList<>();
        for (Input input : files.inputs()) {
            Input.File file = ParquetEngine.onDisk(input, folder.resolve("piped-" + footers.size()));
            footers.add(Footer.read(file.name(), file.path()));
        }
        duckDb.execute("DROP VIEW IF EXISTS " + Dataset.VIEW);
        Dataset dataset = new Dataset(duckDb, footers, files.folders());
        List<Integer> all = IntStream.range(0, dataset.columns().size()).boxed().toList();
        dataset.requireExact(all);
        List<Export.Value> values = all.stream()
                .map(index -> new Export.Value(
                        dataset.columns().names().get(index), Dataset.column(index), dataset.type(index)))
                .toList();
        return new TypedRows(values, Dataset.VIEW, Dataset.ROW);
    }

    /** Takes a plain UTF-8 file that the text engine has accepted. */
    public static TypedRows ofJsonLines(EmbeddedDuckDb duckDb, Path file) {
        return new TypedRows(new JsonLines(file, List.of()).load(duckDb), JsonLines.TABLE, "rowid");
    }
}
