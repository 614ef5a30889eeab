package dev.keepone.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.files.io.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A code such as {@code 00000}, {@code 000-00-0000} or {@code "INV-"0000}. It makes an identifier of a whole number,
 * and people see that and type it into other cells as text.
 */
final class PaddedFormat implements NumberFormat {
    private static final Pattern TOKEN = Pattern.compile("\\G(?:0|\"([^\"]*)\"|\\\\(.)|([-+() /]))");

    /** What stands before each zero. */
    private final List<String> literals;

    private PaddedFormat(List<String> literals) {
        this.literals = literals;
    }

    static Optional<NumberFormat> parse(String code) {
        String digits = code.replaceFirst(";@$", "");
        List<String> literals = new ArrayList<>();
        StringBuilder pending = new StringBuilder();
        int end = 0;
        for (Matcher token = TOKEN.matcher(digits); token.find(); end = token.end()) {
            if (token.group().equals("0")) {
                literals.add(pending.toString());
                pending.setLength(0);
            }
            for (int group = 1; group <= token.groupCount(); group++) {
                pending.append(token.group(group) == null ? "" : token.group(group));
            }
        }
        // A bare slash makes a fraction.
        boolean padded = end == digits.length() && literals.size() > 1 && pending.isEmpty() && !digits.contains("0/0");
        return padded ? Optional.of(new PaddedFormat(literals)) : Optional.empty();
    }

    @Override
    public boolean add(Text number, Bytes out) {
        int start = out.length();
        boolean decimals = PlainFormat.INSTANCE.add(number, out);
        String plain = new String(out.array(), start, out.length() - start, UTF_8);
        if (!plain.chars().allMatch(Character::isDigit)) {
            return decimals;
        }
        String digits = "0".repeat(Math.max(0, literals.size() - plain.length())) + plain;
        StringBuilder shown = new StringBuilder();
        int from = 0;
        for (int zero = 0; zero < literals.size(); zero++) {
            int to = digits.length() - literals.size() + zero + 1;
            shown.append(literals.get(zero)).append(digits, from, to);
            from = to;
        }
        out.setLength(start);
        Text.addCell(shown.toString(), out);
        return false;
    }
}
