package dev.keepone.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.joining;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Wording;
import dev.keepone.files.io.Failures;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.duckdb.DuckDBAppender;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.JsonRecyclerPools;

/** Loads JSON Lines that the text engine wrote into DuckDB, whose own reader would guess types from a sample. */
final class JsonLines {
    static final String TABLE = "loaded";

    static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(1000)
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .build())
            // Every thread makes a parser for each nested value, and would contend for the default pool.
            .recyclerPool(JsonRecyclerPools.threadLocalPool())
            .build();

    private final Path file;
    private final Map<String, Member> members = new LinkedHashMap<>();

    private record Member(int index, JsonType type) {}

    private interface LineReader {
        void read(String line, JsonParser json) throws SQLException;
    }

    JsonLines(Path file) {
        this.file = file;
    }

    static KeeponeException withoutColumns() {
        return new KeeponeException("The input has no columns, and a Parquet file needs at least one.");
    }

    private Member member(String name) {
        return members.computeIfAbsent(name, _ -> new Member(members.size(), new JsonType()));
    }

    /** Fills {@link #TABLE} with the values as text, and returns the typed columns to select from it. */
    List<Export.Value> load(EmbeddedDuckDb duckDb) {
        try {
            forEachLine(this::findTypes);
            if (members.isEmpty()) {
                throw withoutColumns();
            }
            List<Export.Value> values = new ArrayList<>();
            members.forEach((name, member) -> {
                String type = member.type().settle().sql();
                values.add(new Export.Value(name, "CAST(" + View.column(member.index()) + " AS " + type + ")", type));
            });
            duckDb.execute("CREATE OR REPLACE TABLE " + TABLE
                    + IntStream.range(0, values.size())
                            .mapToObj(index -> View.column(index) + " VARCHAR")
                            .collect(joining(", ", " (", ")")));
            try (DuckDBAppender appender = duckDb.connection().createAppender(TABLE)) {
                forEachLine((line, json) -> append(line, json, values, appender));
            }
            return values;
        } catch (SQLException e) {
            throw EmbeddedDuckDb.failure(e);
        } catch (CharacterCodingException e) {
            throw new KeeponeException(
                    "Parquet text is UTF-8, and the input is not. Name its encoding with --encoding.", e);
        } catch (JacksonException e) {
            throw new KeeponeException(
                    "A row is not valid JSON: " + Wording.printable(e.getOriginalMessage()) + ".", e);
        } catch (IOException e) {
            throw Failures.cannot("read " + file, e);
        }
    }

    private void forEachLine(LineReader reader) throws IOException, SQLException {
        try (BufferedReader lines = Files.newBufferedReader(file)) {
            for (String line; (line = lines.readLine()) != null; ) {
                String object = line.startsWith("\ufeff") ? line.substring(1) : line;
                try (JsonParser json = JSON.createParser(ObjectReadContext.empty(), object)) {
                    if (json.nextToken() == JsonToken.START_OBJECT) {
                        reader.read(object, json);
                    }
                }
            }
        }
    }

    private void findTypes(String line, JsonParser json) {
        while (json.nextToken() == JsonToken.PROPERTY_NAME) {
            JsonType type = member(json.currentName()).type();
            JsonToken token = json.nextToken();
            if (token == JsonToken.VALUE_STRING && !hasLoneSurrogate(json.getString())) {
                type.addString();
            } else if (token.isBoolean()) {
                type.addBoolean();
            } else if (token.isNumeric()) {
                type.addNumber(json.getString().getBytes(US_ASCII), 0, json.getStringLength());
            } else if (token != JsonToken.VALUE_NULL) {
                type.addOther();
                json.skipChildren();
            }
        }
    }

    /** Half of a surrogate pair has no UTF-8 form. */
    static boolean hasLoneSurrogate(String text) {
        return text.codePoints().anyMatch(character -> Character.getType(character) == Character.SURROGATE);
    }

    private void append(String line, JsonParser json, List<Export.Value> values, DuckDBAppender appender)
            throws SQLException {
        @Nullable String[] cells = new String[values.size()];
        while (json.nextToken() == JsonToken.PROPERTY_NAME) {
            int index = member(json.currentName()).index();
            if (cells[index] != null) {
                throw new KeeponeException("A row has the member " + Wording.quote(json.currentName())
                        + " twice, and a Parquet column holds one value. Correct it, or write JSON Lines.");
            }
            if (json.nextToken() != JsonToken.VALUE_NULL) {
                cells[index] = values.get(index).type().equals("JSON") ? source(line, json) : json.getString();
            }
        }
        appender.beginRow();
        for (String cell : cells) {
            appender.append(cell);
        }
        appender.endRow();
    }

    /** The current value as the line spells it. */
    private static String source(String line, JsonParser json) {
        int start = (int) json.currentTokenLocation().getCharOffset();
        if (json.currentToken().isNumeric() || json.currentToken().isBoolean()) {
            return json.getString();
        }
        json.skipChildren();
        json.finishToken();
        return line.substring(start, (int) json.currentLocation().getCharOffset());
    }
}
