package dev.keepone.parquet;

import static dev.keepone.core.sql.RuleTerms.BARE;
import static dev.keepone.parquet.View.ROW;
import static java.util.stream.Collectors.joining;

import dev.keepone.core.Keep;
import dev.keepone.core.sql.RuleTerms;
import dev.keepone.files.engine.Listing;
import dev.keepone.files.engine.Overview;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** Finds the largest groups of a ranking in SQL. */
final class Groups {
    private final Ranking ranking;
    private final View view;
    private final EmbeddedDuckDb duckDb;
    private final RuleTerms terms;
    private final Listing listing;

    /** A row of a listed group, and for each order term its rank by the terms up to that one. */
    private record Member(long row, long place, long arrival, long size, boolean conflicting, List<String> ranks) {}

    Groups(Ranking ranking, Listing listing) {
        this.ranking = ranking;
        this.view = ranking.view();
        this.duckDb = view.duckDb();
        this.terms = ranking.terms();
        this.listing = listing;
    }

    Overview byKeysAlone() {
        createRepeated("SELECT *, 1 AS alike FROM " + Ranking.CANDIDATES, "false");
        return new Overview(ranking.verdict().summary(), OptionalLong.empty(), largest(), Optional.empty());
    }

    /** Also tells exact copies from rows that conflict. */
    Overview comparingRows() {
        List<Integer> all = view.dataset().allColumns();
        view.requireExact(all);
        String columns = all.stream().map(View::column).collect(joining(", "));
        createRepeated(
                "SELECT " + columns + ", MIN(" + ROW + ") AS " + ROW + ", COUNT(*) AS alike FROM " + Ranking.CANDIDATES
                        + " GROUP BY " + columns,
                "COUNT(*) > 1");
        long conflicting = duckDb.numbers("SELECT COUNT(*) FROM repeated WHERE conflicting")[0];
        return new Overview(ranking.verdict().summary(), OptionalLong.of(conflicting), largest(), Optional.empty());
    }

    /** Takes rows that each stand for a number of rows, {@code alike}. */
    private void createRepeated(String rows, String conflicting) {
        duckDb.execute("CREATE TABLE repeated AS SELECT MIN(" + ROW + ") AS first_row, SUM(alike)::BIGINT AS copies, "
                + conflicting + " AS conflicting, MIN(" + ranking.keyHash() + ") AS key_hash FROM (" + rows
                + ") GROUP BY " + String.join(", ", terms.partition(BARE)) + " HAVING SUM(alike) > 1");
        duckDb.execute(
                "CREATE TABLE listed AS FROM repeated ORDER BY copies DESC, first_row LIMIT " + listing.groups());
    }

    private List<Overview.Group> largest() {
        Map<String, List<Member>> groups = new LinkedHashMap<>();
        for (List<String> row : duckDb.query(membersQuery())) {
            groups.computeIfAbsent(row.get(0), _ -> new ArrayList<>())
                    .add(new Member(
                            Long.parseLong(row.get(1)),
                            Long.parseLong(row.get(2)),
                            Long.parseLong(row.get(5)),
                            Long.parseLong(row.get(3)),
                            Boolean.parseBoolean(row.get(4)),
                            row.subList(6, row.size())));
        }
        return groups.values().stream().map(this::group).toList();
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
        // Unlike a subquery, a list lets the scan skip the other columns of rows that are not in it.
        String hashes = duckDb.query("SELECT COALESCE(string_agg(key_hash), 'NULL') FROM listed")
                .get(0)
                .get(0);
        return "SELECT " + String.join(", ", shown) + " FROM (SELECT *, " + String.join(", ", windows) + " FROM "
                + View.NAME + " WHERE " + ranking.keyHash() + " IN (" + hashes + ") AND NOT " + ranking.keyless()
                + ")"
                + " JOIN listed USING (first_row) WHERE place <= 2 OR arrival <= " + listing.rows()
                + " ORDER BY copies DESC, first_row, " + ROW;
    }

    /** The first order term on which the runner-up falls behind is the one that decided. */
    private Overview.Group group(List<Member> members) {
        List<Long> rows = new ArrayList<>();
        OptionalLong winner = OptionalLong.empty();
        int decidingTerms = 0;
        for (Member member : members) {
            boolean hasWinner = terms.rule().keep() != Keep.NONE;
            int tiedTerms = member.ranks().lastIndexOf("1") + 1;
            if (hasWinner && member.place() == 1) {
                winner = OptionalLong.of(member.row());
            } else if (hasWinner
                    && member.place() == 2
                    && tiedTerms < member.ranks().size()) {
                decidingTerms = tiedTerms + 1;
            }
            if (member.arrival() <= listing.rows() || (hasWinner && member.place() == 1)) {
                rows.add(member.row());
            }
        }
        return new Overview.Group(members.get(0).size(), members.get(0).conflicting(), rows, winner, decidingTerms);
    }
}
