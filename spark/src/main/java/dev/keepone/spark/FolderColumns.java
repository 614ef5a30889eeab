package dev.keepone.spark;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.FolderColumn;
import dev.keepone.core.KeeponeException;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;

/**
 * Adds each {@link FolderColumn} to a dataset. Spark's own discovery needs one base folder, and puts a folder's text in
 * place of a column that the files store.
 */
final class FolderColumns {
    private FolderColumns() {}

    /** Takes the rows as the files store them. */
    static Dataset<Row> addTo(Dataset<Row> stored, List<InputFile> files) {
        Column file =
                FileNumbers.column(stored, files.stream().map(InputFile::path).toList());
        Dataset<Row> rows = stored;
        for (FolderColumn column : FolderColumn.of(
                files.stream().map(FolderColumns::placeOf).toList(), Set.copyOf(List.of(stored.columns())))) {
            for (String other : rows.columns()) {
                if (other.equalsIgnoreCase(column.name())) {
                    throw new KeeponeException(
                            "The folders' column " + quote(column.name()) + " and the column " + quote(other)
                                    + " differ only in case, so Spark cannot tell them apart. Rename the folders.");
                }
            }
            Column text = functions.get(
                    functions.lit(column.values().stream()
                            .map(value -> value.orElse(null))
                            .toArray(String[]::new)),
                    file);
            rows = rows.select(
                    functions.col("*"), (column.isNumber() ? text.cast(DataTypes.LongType) : text).as(column.name()));
        }
        return rows;
    }

    private static FolderColumn.Place placeOf(InputFile file) {
        List<String> steps = List.of(new Path(file.path()).toUri().getPath().split("/", -1));
        return new FolderColumn.Place(steps.subList(1, steps.size() - 1), new Path(file.root()).depth());
    }
}
