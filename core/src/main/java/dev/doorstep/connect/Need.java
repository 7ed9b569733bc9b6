package dev.doorstep.connect;

import static com.google.common.base.Preconditions.checkArgument;

import dev.doorstep.connect.Diagnosis.Purpose;
import dev.doorstep.name.DomainName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The expected records that are judged together: those of one purpose at one name. */
record Need(DomainName name, Purpose purpose, List<Expected> records) {
  /** Each label costs an NS and a CAA question. */
  private static final int MAX_LABELS = 12;

  Need {
    checkArgument(name.labelCount() <= MAX_LABELS, "a name may have at most %s labels", MAX_LABELS);
  }

  /** In the order in which each was first expected. */
  static List<Need> of(DomainName domain, List<Expected> records) {
    DomainName registrable =
        domain
            .registrable()
            .orElseThrow(
                () -> new IllegalArgumentException(domain + " is a public suffix, not a domain"));
    Map<Map.Entry<DomainName, Purpose>, List<Expected>> groups = new LinkedHashMap<>();
    for (Expected record : records) {
      Purpose purpose =
          switch (record.type()) {
            case CNAME, A, AAAA -> Purpose.ADDRESS;
            case TXT -> Purpose.TEXT;
            case MX -> Purpose.MAIL;
          };
      groups
          .computeIfAbsent(
              Map.entry(record.owner(domain, registrable), purpose), _ -> new ArrayList<>())
          .add(record);
    }
    List<Need> needs = new ArrayList<>();
    groups.forEach((key, group) -> needs.add(new Need(key.getKey(), key.getValue(), group)));
    return needs;
  }

  List<String> values(Expected.Type type) {
    return records.stream()
        .filter(each -> each.type() == type)
        .map(Expected::value)
        .distinct()
        .toList();
  }

  /** Whether visitors come to this name, which they do not to {@code _acme-challenge}. */
  boolean isWebsite() {
    return purpose == Purpose.ADDRESS && !name.toString().contains("_");
  }
}
