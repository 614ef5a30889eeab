package dev.keepone.spark;

import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;

/**
 * A dataset each of whose rows is a row of a Parquet file, so that its file and position identify it.
 *
 * @param metadata Spark's hidden column that tells both
 * @param isTable whether the files are a catalog table's, whose rows have no order
 */
record ParquetScan(Dataset<Row> rows, Column metadata, List<String> files, boolean isTable) {
    private static final int POSITION_BITS = 40;

    static Optional<ParquetScan> behind(Dataset<Row> rows) {
        LogicalPlan plan = rows.queryExecution().analyzed();
        if (!plan.deterministic()) {
            return Optional.empty();
        }
        while (plan instanceof Project || plan instanceof Filter || plan instanceof SubqueryAlias) {
            plan = plan.children().head();
        }
        // The exact class, since Delta Lake's format extends it and hides deleted rows.
        if (!(plan instanceof LogicalRelation leaf
                && leaf.relation() instanceof HadoopFsRelation relation
                && relation.fileFormat().getClass() == ParquetFileFormat.class)) {
            return Optional.empty();
        }
        List<String> files = Stream.of(relation.inputFiles())
                .map(ParquetScan::normalized)
                .sorted()
                .toList();
        // A file that is read twice would give two rows one id.
        if (Set.copyOf(files).size() < files.size()
                || files.size() >= 1 << (Long.SIZE - 1 - POSITION_BITS)
                || relation.location().rootPaths().toSet().size()
                        < relation.location().rootPaths().size()
                || rows.queryExecution().analyzed().metadataOutput().isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new ParquetScan(
                rows,
                rows.metadataColumn("_metadata"),
                files,
                leaf.catalogTable().isDefined()));
    }

    /** The rows with a column of ids, which grow from file to file and within each. */
    Dataset<Row> numbered(String column, Optional<List<String>> fileOrder) {
        Column file = FileNumbers.column(rows, fileOrder.orElse(files)).cast(DataTypes.LongType);
        Column id = functions.shiftleft(file, POSITION_BITS).bitwiseOR(metadata.getField("row_index"));
        return rows.select(functions.col("*"), id.as(column));
    }

    static int fileOf(long id) {
        return (int) (id >>> POSITION_BITS);
    }

    static long positionOf(long id) {
        return id & ((1L << POSITION_BITS) - 1);
    }

    /** One spelling for a file that Spark gives as a URI. */
    static String normalized(String uri) {
        return new org.apache.hadoop.fs.Path(URI.create(uri)).toString();
    }
}
