package dev.keepone.parquet;

import static dev.keepone.core.sql.RuleTerms.BARE;
import static dev.keepone.parquet.Dataset.ROW;
import static java.util.stream.Collectors.joining;

import dev.keepone.core.Findings;
import dev.keepone.core.Keep;
import dev.keepone.core.sql.Profiler;
import dev.keepone.core.sql.RuleTerms;
import dev.keepone.files.engine.Listing;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Describes the largest groups of a ranking. Only their rows are read in full. */
final class Groups {
    private final Ranking ranking;
    private final Dataset dataset;
    private final EmbeddedDuckDb duckDb;
    private final RuleTerms terms;
    private final Listing listing;

    /** A listed row, and for each order term its rank by the terms up to that one. */
    private record Member(Findings.Row row, long size, boolean conflicting, List<String> ranks) {}

    Groups(Ranking ranking, Listing listing) {
        this.ranking = ranking;
        this.dataset = ranking.dataset();
        this.duckDb = dataset.duckDb();
        this.terms = ranking.terms();
        this.listing = listing;
    }

    Findings byKeysAlone() {
        createRepeated("SELECT *, 1 AS alike FROM " + Ranking.CANDIDATES, "false");
        return findings(OptionalLong.empty());
    }

    /** Also tells exact copies from rows that conflict. */
    Findings comparingRows() {
        List<Integer> all = IntStream.range(0, dataset.columns().size()).boxed().toList();
        dataset.requireExact(all);
        String columns = all.stream().map(Dataset::column).collect(joining(", "));
        createRepeated(
                "SELECT " + columns + ", MIN(" + ROW + ") AS " + ROW + ", COUNT(*) AS alike FROM " + Ranking.CANDIDATES
                        + " GROUP BY " + columns,
                "COUNT(*) > 1");
        Findings found =
                findings(OptionalLong.of(duckDb.numbers("SELECT COUNT(*) FROM repeated WHERE conflicting")[0]));
        return listing.profiled() ? new Profiler(terms, duckDb::query).addTo(found) : found;
    }

    /** Takes rows that each stand for a number of rows, {@code alike}. */
    private void createRepeated(String rows, String conflicting) {
        duckDb.execute("CREATE TABLE repeated AS SELECT MIN(" + ROW + ") AS first_row, SUM(alike)::BIGINT AS copies, "
                + conflicting + " AS conflicting, MIN(" + ranking.keyHash() + ") AS key_hash FROM (" + rows
                + ") GROUP BY " + String.join(", ", terms.partition(BARE)) + " HAVING SUM(alike) > 1");
        duckDb.execute(
                "CREATE TABLE listed AS FROM repeated ORDER BY copies DESC, first_row LIMIT " + listing.groups());
    }

    private Findings findings(OptionalLong conflictingKeys) {
        Map<String, List<Member>> groups = new LinkedHashMap<>();
        Map<String, Member> runnersUp = new LinkedHashMap<>();
        int steps = terms.preferred(BARE).size();
        for (List<String> row : duckDb.query(membersQuery())) {
            long index = Long.parseLong(row.get(1));
            long place = Long.parseLong(row.get(2));
            int file = dataset.fileOf(index);
            boolean wins = place == 1 && terms.rule().keep() != Keep.NONE;
            Findings.Row shown = Findings.Row.of(
                    dataset.files().get(file).name(),
                    index - dataset.firstRowOf(file) + 1,
                    wins,
                    values(row.subList(6 + steps, row.size())));
            Member member = new Member(
                    shown, Long.parseLong(row.get(3)), Boolean.parseBoolean(row.get(4)), row.subList(6, 6 + steps));
            if (wins || Long.parseLong(row.get(5)) <= listing.rows()) {
                groups.computeIfAbsent(row.get(0), unused -> new ArrayList<>()).add(member);
            }
            if (place == 2) {
                runnersUp.put(row.get(0), member);
            }
        }
        List<Findings.Group> largest = new ArrayList<>();
        groups.forEach((id, members) -> largest.add(group(members, runnersUp.getOrDefault(id, members.get(0)))));
        List<String> names = dataset.columns().names();
        return new Findings(
                ranking.summary(),
                conflictingKeys,
                names,
                ranking.key().stream().map(names::get).toList(),
                largest,
                Findings.Unit.ROW);
    }

    /** The query puts a sign before each value, which tells an empty text from a null. */
    private static List<@Nullable String> values(List<String> signed) {
        List<@Nullable String> values = new ArrayList<>();
        signed.forEach(cell -> values.add(cell.isEmpty() ? null : cell.substring(1)));
        return values;
    }

    private String membersQuery() {
        List<String> preferred = terms.preferred(BARE);
        List<String> windows = new ArrayList<>(List.of(
                terms.over("MIN(" + ROW + ")", BARE, List.of()) + " AS first_row",
                terms.rowNumber(BARE) + " AS place",
                terms.over("ROW_NUMBER()", BARE, List.of(ROW)) + " AS arrival"));
        List<String> shown = new ArrayList<>(List.of("first_row", ROW, "place", "copies", "conflicting", "arrival"));
        for (int step = 1; step <= preferred.size(); step++) {
            windows.add(terms.over("RANK()", BARE, preferred.subList(0, step)) + " AS rank_" + step);
            shown.add("rank_" + step);
        }
        IntStream.range(0, dataset.columns().size())
                .forEach(index -> shown.add("'=' || " + Dataset.column(index) + "::VARCHAR"));
        // Unlike a subquery, a list lets the scan skip the other columns of rows that are not in it.
        String hashes = duckDb.query("SELECT COALESCE(string_agg(key_hash), 'NULL') FROM listed")
                .get(0)
                .get(0);
        return "SELECT " + String.join(", ", shown) + " FROM (SELECT *, " + String.join(", ", windows) + " FROM "
                + Dataset.VIEW + " WHERE " + ranking.keyHash() + " IN (" + hashes + ") AND NOT " + ranking.keyless()
                + ")"
                + " JOIN listed USING (first_row) WHERE place <= 2 OR arrival <= " + listing.rows()
                + " ORDER BY copies DESC, first_row, " + ROW;
    }

    /** The first order term on which the runner-up falls behind is the one that decided. */
    private Findings.Group group(List<Member> members, Member runnerUp) {
        List<String> decidedBy = new ArrayList<>();
        int tiedTerms = runnerUp.ranks().lastIndexOf("1") + 1;
        if (tiedTerms < runnerUp.ranks().size() && terms.rule().keep() != Keep.NONE) {
            terms.rule()
                    .order()
                    .subList(0, tiedTerms + 1)
                    .forEach(term -> decidedBy.add(
                            dataset.columns().names().get(terms.names().indexOf(term.column()))));
        }
        Member first = members.get(0);
        return new Findings.Group(
                ranking.key().stream().map(first.row().cells()::get).toList(),
                first.size(),
                first.conflicting(),
                decidedBy,
                members.stream().map(Member::row).toList());
    }
}
