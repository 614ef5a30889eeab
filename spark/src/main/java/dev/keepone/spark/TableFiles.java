package dev.keepone.spark;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.TableName;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import scala.jdk.javaapi.CollectionConverters;

/** Keeps outputs away from what stores a table, or the tables behind a view. Even a new file there may spoil one. */
final class TableFiles {
    /** Every catalog's name for a table's folder, and Iceberg's for those that may lie outside it. */
    private static final List<String> FOLDER_PROPERTIES = List.of("location", "write.data.path", "write.metadata.path");

    private final SparkSession spark;
    private final Configuration hadoop;
    private final String label;
    private final Overwrites overwrites;

    private TableFiles(SparkSession spark, TableName table, Overwrites overwrites) {
        this.spark = spark;
        this.overwrites = overwrites;
        hadoop = Storage.configuration(spark);
        label = "the table " + quote(table.toString());
    }

    static void protect(SparkSession spark, TableName table, Overwrites overwrites) {
        TableFiles files = new TableFiles(spark, table, overwrites);
        Dataset<Row> rows = spark.table(table.sql(Dialect.SPARK));
        if (overwrites.arePossible()) {
            Stream.of(rows.inputFiles()).map(ParquetScan::normalized).forEach(files::protectFile);
        }
        files.protect(rows.queryExecution().analyzed());
    }

    private void protect(LogicalPlan plan) {
        switch (plan) {
            case DataSourceV2Relation relation -> {
                Map<String, String> properties = relation.table().properties();
                FOLDER_PROPERTIES.stream()
                        .map(properties::get)
                        .filter(Objects::nonNull)
                        .forEach(folder -> protectFolder(new Path(folder)));
                if (overwrites.arePossible() && "iceberg".equals(properties.get("provider"))) {
                    protectImportedFiles(relation);
                }
            }
            case LogicalRelation relation
            when relation.catalogTable().isDefined() ->
                protectFolderOf(relation.catalogTable().get());
            case HiveTableRelation relation -> protectFolderOf(relation.tableMeta());
            default -> {}
        }
        CollectionConverters.asJava(plan.children()).forEach(this::protect);
        CollectionConverters.asJava(plan.subqueries()).forEach(this::protect);
    }

    /** Iceberg can adopt files where they lie, and Spark does not list them. */
    private void protectImportedFiles(DataSourceV2Relation relation) {
        if (relation.catalog().isEmpty() || relation.identifier().isEmpty()) {
            return;
        }
        Identifier table = relation.identifier().get();
        String listing = Stream.of(
                        Stream.of(relation.catalog().get().name()),
                        Stream.of(table.namespace()),
                        Stream.of(table.name(), "all_files"))
                .flatMap(parts -> parts)
                .map(Dialect.SPARK::quoted)
                .collect(Collectors.joining("."));
        // A branch, or one of Iceberg's listings, has no listing of its own.
        if (spark.catalog().tableExists(listing)) {
            spark.table(listing)
                    .select("file_path")
                    .where("file_path LIKE '/%' OR file_path LIKE 'file:%'")
                    .as(Encoders.STRING())
                    .collectAsList()
                    .forEach(this::protectFile);
        }
    }

    private void protectFile(String file) {
        Storage.local(qualified(new Path(file))).ifPresent(path -> overwrites.refuse("behind " + label, path));
    }

    private void protectFolderOf(CatalogTable table) {
        if (table.storage().locationUri().isDefined()) {
            protectFolder(new Path(table.location()));
        }
    }

    private void protectFolder(Path folder) {
        overwrites.refuseInside(label, qualified(folder));
    }

    /** A table may use a scheme for which Hadoop has no file system. */
    private Path qualified(Path path) {
        return path.toUri().getScheme() == null ? Storage.qualified(path.toString(), hadoop) : path;
    }
}
