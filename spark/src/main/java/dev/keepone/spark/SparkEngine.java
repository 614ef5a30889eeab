package dev.keepone.spark;

import dev.keepone.core.Keep;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.core.Wording;
import dev.keepone.core.sql.TableName;
import dev.keepone.files.TextEngine;
import dev.keepone.files.TextSummary;
import dev.keepone.files.engine.Listing;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Failures;
import dev.keepone.files.io.PartlyCommitted;
import dev.keepone.files.order.OrderType;
import dev.keepone.files.scan.Fault;
import dev.keepone.files.scan.Format;
import dev.keepone.files.scan.ReadOptions;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** The commands on Spark: from files or a table, to outputs that are verified before they appear. Immutable. */
public final class SparkEngine {
    private final SparkSession spark;
    private final Deduplicator deduplicator;
    private final ReadOptions options;
    private final Map<String, OrderType> types;
    private final Map<String, OrderType> typesInText;
    private final List<Path> alsoWritten;

    /** What to read. */
    public sealed interface From {
        /** Files, folders or patterns, on any of Hadoop's file systems. They are all Parquet or all text. */
        record Paths(List<String> names) implements From {}

        /** A catalog's table or view. */
        record Table(TableName name) implements From {}
    }

    /** Where to write. */
    public sealed interface To {
        /** One file if the name is that of a local text file, and otherwise a new folder of parts. */
        record Named(String name) implements To {}

        /** A new table. */
        record Table(TableName name) implements To {}

        /** A stream or device, whose parts are first written in a folder that the executors can reach. */
        record Piped(Destination stream, String staging) implements To {}
    }

    /** Takes how to read text, and the stated types of its order columns. */
    public SparkEngine(
            SparkSession spark, Deduplicator deduplicator, ReadOptions options, Map<String, OrderType> types) {
        this(spark, deduplicator, options, types, types, List.of());
    }

    /** Also takes the types together with those of a rule file, which only text has a use for, and the files that the caller will write, none of which may be an input. */
    public SparkEngine(
            SparkSession spark,
            Deduplicator deduplicator,
            ReadOptions options,
            Map<String, OrderType> types,
            Map<String, OrderType> typesInText,
            List<Path> alsoWritten) {
        this.alsoWritten = List.copyOf(alsoWritten);
        this.typesInText = Map.copyOf(typesInText);
        this.spark = spark;
        this.deduplicator = deduplicator;
        this.options = options;
        this.types = Map.copyOf(types);
    }

    /** Writes the survivors and, if asked, the other rows. Nothing appears unless all of them are there. */
    public TextSummary run(From from, To survivorsTo, Optional<To> removedTo) {
        boolean allRows = deduplicator.rule().writesAllRows();
        if (allRows && removedTo.isPresent()) {
            throw new KeeponeException("--all-rows removes nothing, so --removed would have nothing to hold.");
        }
        List<To> outputs =
                Stream.concat(Stream.of(survivorsTo), removedTo.stream()).toList();
        return with(from, outputs, deduplicator.rule(), origin -> {
            try (Delivery survivors = open(survivorsTo, origin);
                    Delivery removed = removedTo.isEmpty() ? null : open(removedTo.get(), origin)) {
                Origin.Verdict verdict = origin.decide(deduplicator);
                Summary summary = verdict.counts().summary();
                verify(
                        survivors.stage(verdict, Origin.Side.SURVIVORS),
                        allRows ? summary.rowsRead() : summary.rowsKept());
                if (removed != null) {
                    verify(removed.stage(verdict, Origin.Side.REMOVED), summary.rowsRemoved());
                }
                verifyUnchanged(origin);
                commit(survivors, removed);
                return verdict.counts();
            } catch (IOException e) {
                throw Failures.cannot("write the output", e);
            }
        });
    }

    /** Saves the removed rows first, so that at no moment are they nowhere. */
    private static void commit(Delivery survivors, @Nullable Delivery removed) throws IOException {
        if (removed == null) {
            survivors.commit();
            return;
        }
        removed.commit();
        try {
            survivors.commit();
        } catch (IOException e) {
            throw new PartlyCommitted(Failures.cannot("write the output", e));
        } catch (KeeponeException e) {
            throw e instanceof PartlyCommitted ? e : new PartlyCommitted(e);
        }
    }

    /** Lists the largest groups with their winners, and tells exact copies from rows that conflict. */
    public TextEngine.Survey find(From from, Listing listing) {
        return survey(from, deduplicator, listing, Origin.Depth.ROWS);
    }

    /** Lists the most repeated keys. It looks at nothing but the key. */
    public TextEngine.Survey check(From from, Listing listing) {
        Rule byKey = deduplicator.rule().keyOnly();
        Rule rule =
                byKey.keep() == Keep.LAST ? byKey.toBuilder().keep(Keep.FIRST).build() : byKey;
        return survey(from, deduplicator.under(rule), listing, Origin.Depth.KEYS);
    }

    private TextEngine.Survey survey(From from, Deduplicator judge, Listing listing, Origin.Depth depth) {
        return with(from, List.of(), judge.rule(), origin -> {
            TextEngine.Survey survey = origin.survey(judge, listing, depth);
            verifyUnchanged(origin);
            return survey;
        });
    }

    public Merge.Result merge(From from, TableName into, Merge.Mode mode) {
        protect(into, overwritesBy(List.of()));
        return with(
                from,
                List.of(),
                deduplicator.rule(),
                origin -> new Merge(origin.batch(deduplicator), into, deduplicator)
                        .run(mode, () -> verifyUnchanged(origin)));
    }

    private <T> T with(From from, List<To> outputs, Rule rule, Function<Origin, T> work) {
        List<InputFile> files = from instanceof From.Paths paths
                ? SparkFailures.explained(() -> InputFile.list(paths.names(), Storage.configuration(spark)))
                : List.of();
        Overwrites overwrites = overwritesBy(outputs);
        if (from instanceof From.Table table) {
            protect(table.name(), overwrites);
        }
        for (InputFile file : files) {
            Storage.local(new org.apache.hadoop.fs.Path(file.path()))
                    .ifPresent(path -> overwrites.refuse(file.name(), path));
        }
        if (files.isEmpty() || areParquet(files)) {
            if (!options.isDefault() || !types.isEmpty()) {
                throw new KeeponeException(
                        "Parquet and tables state their own columns, types and nulls, so they take no"
                                + " option for reading text, such as --type, --null-value or -d. Leave them out.");
            }
            return SparkFailures.explained(() -> work.apply(
                    from instanceof From.Table table
                            ? TypedOrigin.ofTable(spark, table.name())
                            : TypedOrigin.ofParquet(spark, files)));
        }
        if (!deduplicator.rowOrder().isEmpty()) {
            throw new KeeponeException("Text has a row order of its own, so it takes no --row-order. Use --order-by.");
        }
        try (TextOrigin origin =
                SparkFailures.explained(() -> new TextOrigin(spark, files, options, typesInText, rule))) {
            try {
                return SparkFailures.explained(() -> work.apply(origin));
            } catch (Fault fault) {
                verifyUnchanged(origin);
                throw origin.explain(fault);
            }
        }
    }

    private void protect(TableName table, Overwrites overwrites) {
        SparkFailures.explained(() -> {
            TableFiles.protect(spark, table, overwrites);
            return table;
        });
    }

    private boolean areParquet(List<InputFile> files) {
        Configuration hadoop = Storage.configuration(spark);
        boolean parquet = files.getFirst().isParquet(hadoop);
        Set<String> seen = new HashSet<>();
        for (InputFile file : files) {
            if (file.isParquet(hadoop) != parquet) {
                throw new KeeponeException("Only one of " + files.getFirst().name() + " and " + file.name()
                        + " is Parquet. Typed values and text compare differently, so convert one first.");
            }
            if (parquet && !seen.add(file.path())) {
                throw new KeeponeException(file.name() + " is named twice. Name each Parquet file once.");
            }
        }
        return parquet;
    }

    private Overwrites overwritesBy(List<To> outputs) {
        Configuration hadoop = Storage.configuration(spark);
        List<Path> written = new ArrayList<>();
        List<URI> remote = new ArrayList<>();
        for (To output : outputs) {
            if (output instanceof To.Named named) {
                org.apache.hadoop.fs.Path path = Storage.qualified(named.name(), hadoop);
                Storage.local(path).ifPresentOrElse(written::add, () -> remote.add(path.toUri()));
            }
        }
        Destination.refuseOverlap(List.of(), written);
        written.addAll(alsoWritten);
        return new Overwrites(written, remote);
    }

    private Delivery open(To to, Origin origin) throws IOException {
        Configuration hadoop = Storage.configuration(spark);
        return switch (to) {
            case To.Table table -> new TableDelivery(spark, table.name());
            case To.Piped piped -> new FileDelivery(spark, piped.stream(), Storage.qualified(piped.staging(), hadoop));
            case To.Named named -> open(named.name(), origin, hadoop);
        };
    }

    private Delivery open(String name, Origin origin, Configuration hadoop) throws IOException {
        org.apache.hadoop.fs.Path path = Storage.qualified(name, hadoop);
        boolean hasFormat =
                Storage.namesParquet(name) || Format.ofName(path.getName()).isPresent();
        boolean isFolder = name.endsWith("/")
                || Storage.namesParquet(name)
                || !path.getName().contains(".");
        Optional<Path> local = Storage.local(path);
        if (local.isPresent() && !isFolder) {
            return new FileDelivery(spark, new Destination.File(local.get()), path.getParent());
        }
        return new FolderDelivery(spark, path, hasFormat ? path.getName() : "part." + origin.extension());
    }

    private static void verify(long written, long chosen) {
        if (written != chosen) {
            throw new KeeponeException("Spark wrote " + Wording.count(written, "row") + " where the rule chose "
                    + Wording.number(chosen) + ". Run again once nothing writes to the input, and write to storage that"
                    + " the driver and the executors share.");
        }
    }

    private void verifyUnchanged(Origin origin) {
        Configuration hadoop = Storage.configuration(spark);
        origin.files().forEach(file -> file.verifyUnchanged(hadoop));
    }
}
