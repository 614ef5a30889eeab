package dev.keepone.spark;

import static dev.keepone.core.sql.RuleTerms.BARE;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;

import dev.keepone.core.Columns;
import dev.keepone.core.Findings;
import dev.keepone.core.Keep;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.core.sql.RuleTerms;
import dev.keepone.files.engine.Listing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.storage.StorageLevel;

/** The largest groups of repeated keys, for {@code find} and {@code check}. Only their first rows reach the driver. */
final class Groups {
    private final Subject subject;
    private final RuleTerms terms;
    private final Listing listing;
    private final String group;

    /** A listed row: its id if rows have ids, else its place in its group, and the cells that were asked for. */
    record Member(long id, boolean wins, List<String> cells) {}

    /** A repeated key, with the number of order terms that it took to part the winner from the rest, or else 0. */
    record Group(long size, boolean conflicting, int decidingTerms, List<Member> members) {}

    /** The groups, and how many of all the repeated keys have rows that differ. */
    record Found(long conflictingKeys, List<Group> largest) {}

    Groups(Subject subject, Listing listing) {
        this.subject = subject.keyed();
        this.listing = listing;
        terms = subject.terms();
        group = terms.helper("group");
    }

    /**
     * Finds the groups.
     *
     * @param content what differs between rows that conflict
     * @param cells an array of text for each listed row
     */
    Found find(Column content, Column cells) {
        Column key = functions.struct(Sql.expressions(terms.partition(BARE)));
        Column id = subject.rowId().map(Sql::column).orElse(lit(0L));
        Dataset<Row> repeated = subject.rows()
                .select(key.as("key"), id.as("id"), content.as("content"))
                .groupBy("key")
                .agg(
                        expr("COUNT(*) AS copies"),
                        expr("MIN(id) AS first_id"),
                        expr("MIN(content) <> MAX(content) AS conflicting"))
                .where("copies > 1")
                .persist(StorageLevel.MEMORY_AND_DISK());
        try {
            long conflicting = repeated.where("conflicting").count();
            Dataset<Row> listed = repeated.orderBy(functions.desc("copies"), expr("first_id"), expr("key"))
                    .limit(listing.groups())
                    .selectExpr("STRUCT(ROW_NUMBER() OVER (ORDER BY copies DESC, first_id, key) AS number, copies,"
                            + " conflicting, key) AS " + group);
            Subject members = subject.with(
                    subject.rows().join(functions.broadcast(listed), key.eqNullSafe(expr(group + ".key"))));
            return new Found(conflicting, describe(members, cells));
        } finally {
            repeated.unpersist();
        }
    }

    private List<Group> describe(Subject members, Column cells) {
        boolean hasIds = subject.rowId().isPresent();
        Column place = expr("CAST(" + terms.rowNumber(BARE) + " AS BIGINT)");
        Column id = subject.rowId().map(Sql::column).orElse(place);
        List<Column> tied = new ArrayList<>();
        for (int count = 1; count <= subject.rule().order().size(); count++) {
            Rule leading = subject.rule().toBuilder()
                    .order(subject.rule().order().subList(0, count))
                    .build();
            List<String> order = new RuleTerms(leading, subject.relation()).preferred(BARE);
            tied.add(expr(terms.over("RANK()", BARE, order) + " = 1"));
        }
        List<Row> best = members.best(hasIds ? 2 : Math.max(2, listing.rows()))
                .rows()
                .select(
                        expr(group + ".number"),
                        id,
                        cells,
                        place,
                        functions.array(tied.toArray(Column[]::new)),
                        expr(group + ".copies"),
                        expr(group + ".conflicting"))
                .collectAsList();

        Map<Integer, Map<Long, Member>> shown = new HashMap<>();
        if (hasIds) {
            members.top(listing.rows(), List.of(subject.rowId().orElseThrow()))
                    .rows()
                    .select(expr(group + ".number"), id, cells)
                    .collectAsList()
                    .forEach(row -> show(shown, row, false));
        }
        boolean hasWinners = subject.rule().keep() != Keep.NONE;
        Map<Integer, Row> runnersUp = new TreeMap<>();
        for (Row row : best) {
            boolean wins = hasWinners && row.getLong(3) == 1;
            if (wins || (!hasIds && row.getLong(3) <= listing.rows())) {
                show(shown, row, wins);
            }
            if (row.getLong(3) == 2) {
                runnersUp.put(row.getInt(0), row);
            }
        }
        List<Group> groups = new ArrayList<>();
        runnersUp.forEach((number, row) -> groups.add(new Group(
                row.getLong(5),
                row.getBoolean(6),
                hasWinners ? row.<Boolean>getList(4).indexOf(false) + 1 : 0,
                List.copyOf(shown.getOrDefault(number, Map.of()).values()))));
        return groups;
    }

    private static void show(Map<Integer, Map<Long, Member>> shown, Row row, boolean wins) {
        shown.computeIfAbsent(row.getInt(0), _ -> new TreeMap<>())
                .put(row.getLong(1), new Member(row.getLong(1), wins, List.copyOf(row.<String>getList(2))));
    }

    /** Puts found groups in the terms of the input's own columns and rows. */
    static Findings findings(
            Rule rule,
            Columns columns,
            Summary summary,
            Found found,
            Origin.Depth depth,
            Function<Member, Findings.Row> rows) {
        List<Integer> key = rule.key().indexesIn(columns);
        List<Findings.Group> groups = new ArrayList<>();
        for (Group group : found.largest()) {
            List<Findings.Row> members = group.members().stream().map(rows).toList();
            groups.add(new Findings.Group(
                    key.stream().map(members.getFirst().cells()::get).toList(),
                    group.size(),
                    group.conflicting(),
                    rule.order().stream()
                            .limit(group.decidingTerms())
                            .map(term -> columns.names().get(columns.indexOf(term.column())))
                            .toList(),
                    members));
        }
        return new Findings(
                summary,
                depth == Origin.Depth.ROWS ? OptionalLong.of(found.conflictingKeys()) : OptionalLong.empty(),
                columns.names(),
                key.stream().map(columns.names()::get).toList(),
                groups);
    }
}
