# shellcheck shell=sh disable=SC2012,SC2154
# Starts the JVM for both Unix launchers, which source this file and then call launch. They set:
#   jar      keepone.jar
#   options  jvm.options
#   cache    the directory for class-data archives, or nothing

java=${JAVA_HOME:+$JAVA_HOME/bin/}java

fail() {
  echo "keepone: $1" >&2
  exit 2
}

# The user's own options for the JVM, from keepone's variable and from Java's. It refuses two collectors.
own_options=${KEEPONE_JAVA_OPTS:-}${JAVA_TOOL_OPTIONS:-}${JDK_JAVA_OPTIONS:-}${_JAVA_OPTIONS:-}
case $own_options in
  *+UseG1GC* | *+UseParallelGC* | *+UseZGC* | *+UseShenandoahGC*) collector=-XX:-UseSerialGC ;;
  *) collector= ;;
esac

jvm() {
  exec "$java" "@$options" $collector ${library:+"-Dorg.sqlite.lib.path=$cache" "-Dorg.sqlite.lib.name=${library##*/}"} "$@"
}

# Archives the classes that a run loads, so that later runs map them instead. Without the archive they are only slower.
# An empty file claims the work: other runs do not wait, and after a failure nobody tries again for an hour.
archive_classes() (
  mkdir -p "$cache" && cd "$cache" || exit 0
  find . -name '*.jsa*' -mmin +60 \( -size 0 -o ! -name '*.jsa' ! -name '*.jsa-sqlite' \) -exec rm -f {} +
  (set -C && : >"$archive") || exit 0
  trap 'rm -f "$archive" "$archive.classes" "$archive.list" "$archive.new"; exit 0' HUP INT TERM
  ls -t ./*.jsa | tail -n +5 | sed 'p; s/$/-sqlite/' | xargs rm -f
  (jvm -XX:DumpLoadedClassList="$archive.classes" -Djava.io.tmpdir="$cache" -cp "$jar" dev.keepone.cli.Rehearsal) &&
    # Resolving the command's references ahead would keep picocli, whose class files are old, out of the archive.
    grep -vE '^@cp (picocli|dev/keepone/cli)/' "$archive.classes" >"$archive.list" &&
    (jvm -Xshare:dump -XX:SharedClassListFile="$archive.list" -XX:SharedArchiveFile="$archive.new" -cp "$jar") &&
    mv -f "$archive.new" "$archive"
  rm -f "$archive.classes" "$archive.list" "$archive.new"
) </dev/null >/dev/null 2>&1

# An old JVM would exit with 1, which means that check found duplicates. Reading its version is quicker than trying it.
refuse_old_java() {
  found=$(readlink -f -- "$java")
  grep -qsE '^JAVA_VERSION="(2[5-9]|[3-9][0-9])' "${found%/*/*}/release" ||
    "$java" --dry-run -cp "$jar" dev.keepone.cli.Main </dev/null >/dev/null 2>&1 ||
    fail "Java 25 or later is needed, and $java cannot run $jar. JAVA_HOME names another."
}

launch() {
  found=$(command -v "$java") || fail "Java 25 or later is needed, and $java was not found."
  case $found in
    /*) java=$found ;;
    *) java=$PWD/$found ;;
  esac

  # In the C locale, Java garbles every name that is not ASCII.
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
    C | POSIX) export LC_ALL=C.UTF-8 ;;
  esac

  # An archive fits one JVM, these jars in this place, and one set of flags.
  key=$({ LC_ALL=C TZ=UTC0 ls -Ldin "$java" "$jar" "${jar%/*}/lib" "$options"; date -r "$jar" +%s; } | cksum)
  archive=${cache:+$cache/classes-${key%% *}.jsa}
  # Rehearsal leaves SQLite's native library beside the archive, for its owner. The driver unpacks one only if none is named.
  library=${archive:+$archive-sqlite}
  if [ -n "$archive" ] && [ ! -s "$archive" ]; then archive_classes; fi
  [ -r "$library" ] || library=
  if [ ! -s "$archive" ]; then
    archive=
    refuse_old_java
  fi

  # A JVM that cannot start exits with 1 too.
  if [ -n "$own_options" ] && [ "${1:-}" = check ]; then
    # shellcheck disable=SC2086
    said=$(jvm ${KEEPONE_JAVA_OPTS:-} --dry-run -cp "$jar" dev.keepone.cli.Main </dev/null 2>&1) ||
      fail "Java does not start with the options in KEEPONE_JAVA_OPTS, JAVA_TOOL_OPTIONS or the like. $said"
  fi

  terminals=
  [ -t 0 ] && terminals=in
  [ -t 1 ] && terminals=$terminals,out
  [ -t 2 ] && terminals=$terminals,err

  # With no limit to keep to, a roomier heap spares a large run its first full collections.
  case " $* " in
    *" --memory"*) heap= ;;
    *) heap=-XX:InitialRAMPercentage=3 ;;
  esac

  # shellcheck disable=SC2086 # the options are meant to be split
  jvm ${archive:+"-XX:SharedArchiveFile=$archive"} $heap -Dkeepone.terminals="$terminals" \
    -Djava.io.tmpdir="${TMPDIR:-/tmp}" ${KEEPONE_JAVA_OPTS:-} -jar "$jar" "$@"
}
