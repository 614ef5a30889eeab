package dev.keepone.formats;

import java.util.List;

/** One kind of rule file. An implementation is stateless, and is listed in {@link RuleFiles}. */
public interface RuleFormat {
    /** What messages call such a file, with its article. */
    String description();

    /** Judges by the file's start, not by its extension. */
    boolean recognises(RuleFile file);

    Imported load(RuleFile file, Selection selection);

    /** Lists the jobs and their stages. A stage that does not translate is listed with the reason. */
    List<JobOutline> inspect(RuleFile file, Selection selection);
}
