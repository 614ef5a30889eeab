package dev.keepone.parquet;

import dev.keepone.parquet.pages.Footer;
import java.nio.file.Path;
import java.util.List;

/**
 * Rows that state their own types, made ready to select from in DuckDB. They last until the next are loaded.
 *
 * @param from what follows FROM
 * @param position the SQL for a number that grows from row to row
 */
public record TypedRows(List<Export.Value> values, String from, String position) {
    public static TypedRows ofParquet(EmbeddedDuckDb duckDb, ParquetFiles files, TempFolder folder) {
        List<Footer> footers = files.onDisk(folder).stream()
                .map(file -> Footer.read(file.name(), file.path()))
                .toList();
        Dataset dataset = new Dataset(footers, files.folders());
        View view = new View(duckDb, dataset);
        view.requireExact(dataset.allColumns());
        List<Export.Value> values = dataset.allColumns().stream()
                .map(index ->
                        new Export.Value(dataset.columns().names().get(index), View.column(index), view.type(index)))
                .toList();
        return new TypedRows(values, View.NAME, View.ROW);
    }

    /** Takes a plain UTF-8 file that the text engine has accepted. */
    public static TypedRows ofJsonLines(EmbeddedDuckDb duckDb, Path file) {
        return new TypedRows(new JsonLines(file).load(duckDb), JsonLines.TABLE, "rowid");
    }
}
