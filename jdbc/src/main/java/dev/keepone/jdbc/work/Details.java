package dev.keepone.jdbc.work;

import dev.keepone.core.Keep;
import dev.keepone.core.Key;
import dev.keepone.core.Match;
import dev.keepone.core.NullKeys;
import dev.keepone.core.Rule;
import dev.keepone.jdbc.Run;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** The JSON in a record's {@code details}: an object whose members are all lists of strings. */
final class Details {
    private static final JsonFactory JSON = new JsonFactory();

    private Details() {}

    static String write(Entry entry) {
        Rule rule = entry.key();
        Map<String, Boolean> flags = new LinkedHashMap<>();
        flags.put("null-keys-equal", rule.nullKeys() == NullKeys.EQUAL);
        flags.put("keep-none", rule.keep() == Keep.NONE);
        flags.values().removeIf(set -> !set);
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
            json.writeStartObject();
            member(json, "key", rule.key().names());
            member(json, "ignore_case", rule.match().ignoreCaseIn());
            member(json, "trim", rule.match().trimIn());
            member(json, "flags", List.copyOf(flags.keySet()));
            member(json, "columns", entry.columns());
            member(json, "types", entry.types());
            member(json, "written", entry.written());
            json.writeEndObject();
        }
        return text.toString();
    }

    private static void member(JsonGenerator json, String name, List<String> values) {
        json.writeName(name);
        json.writeArray(values.toArray(String[]::new), 0, values.size());
    }

    static Entry read(Run run, List<String> place, String text) {
        Map<String, List<String>> members = new HashMap<>();
        try (JsonParser json = JSON.createParser(ObjectReadContext.empty(), text)) {
            List<String> values = new ArrayList<>();
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (token == JsonToken.PROPERTY_NAME) {
                    values = new ArrayList<>();
                    members.put(json.currentName(), values);
                } else if (token == JsonToken.VALUE_STRING) {
                    values.add(json.getString());
                }
            }
        }
        Function<String, List<String>> member = name -> Objects.requireNonNull(members.get(name), name);
        List<String> flags = member.apply("flags");
        Rule key = Rule.builder()
                .key(Key.of(member.apply("key")))
                .match(new Match(false, false, member.apply("ignore_case"), member.apply("trim")))
                .nullKeys(flags.contains("null-keys-equal") ? NullKeys.EQUAL : NullKeys.KEEP)
                .keep(flags.contains("keep-none") ? Keep.NONE : Keep.FIRST)
                .build();
        return new Entry(run, place, key, member.apply("columns"), member.apply("types"), member.apply("written"));
    }
}
