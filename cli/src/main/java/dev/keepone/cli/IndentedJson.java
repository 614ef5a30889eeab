package dev.keepone.cli;

import java.io.OutputStream;
import java.io.Writer;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.core.util.DefaultPrettyPrinter;

/** Generators of JSON for people to read. Give them memory to write to, since their I/O failures are unchecked. */
final class IndentedJson extends ObjectWriteContext.Base {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .build();

    private IndentedJson() {}

    static JsonGenerator to(OutputStream bytes) {
        return FACTORY.createGenerator(new IndentedJson(), bytes);
    }

    static JsonGenerator to(Writer text) {
        return FACTORY.createGenerator(new IndentedJson(), text);
    }

    @Override
    public PrettyPrinter getPrettyPrinter() {
        return new DefaultPrettyPrinter();
    }
}
