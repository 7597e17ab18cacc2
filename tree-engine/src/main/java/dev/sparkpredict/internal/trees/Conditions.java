package dev.sparkpredict.internal.trees;

import dev.sparkpredict.internal.trees.Circuit.Condition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Answers, for a block of rows, every question that the splits of some crowns ask. Only this class
 * and its {@link Thresholds} see values: everything after it works on sets of rows.
 */
final class Conditions {
  private static final int ROUTES_PER_CIRCUIT = 256;

  /** Of all features together. A block's ranks take about 700 bytes for each. */
  private static final int MOST_BLOCKS_AHEAD = 4096;

  /** A run of one feature's bounds, and the memberships that are looked up by its ranks. */
  private record Part(Thresholds thresholds, @Nullable MemberTables tables) {}

  private final Part[] parts;
  private final Circuit[] memberships;
  private final int slots;

  private Conditions(Builder builder) {
    this.parts = builder.parts.toArray(Part[]::new);
    this.memberships = builder.circuits.toArray(Circuit[]::new);
    this.slots = builder.nextSlot;
  }

  int slots() {
    return slots;
  }

  /** Answers for the block from this row on. The blocks must come in order, from row 0. */
  void compute(
      RowSets rowSets, long[] sets, Feature[] features, int from, int allRows, Workspace work) {
    for (Part part : parts) {
      part.thresholds.compute(rowSets, sets, features, from, allRows, work);
      if (part.tables != null) {
        part.tables.compute(rowSets, sets, work);
      }
    }
    for (Circuit circuit : memberships) {
      circuit.run(rowSets, sets);
    }
  }

  /** Gives each split its condition. The slots under the first are left to circuits. */
  static final class Builder {
    private final Map<Integer, List<Thresholds>> byFeature = new TreeMap<>();
    private final List<Part> parts = new ArrayList<>();
    private final Map<Membership, Integer> membershipSlots = new HashMap<>();
    private final List<Circuit> circuits = new ArrayList<>();
    private Circuit.Builder open = new Circuit.Builder();
    private final Map<Integer, Ints> openXors = new TreeMap<>();
    private final int blocksAhead;
    private int nextSlot;

    Builder(List<Crown> crowns, int localSlots) {
      nextSlot = Math.max(localSlots, Circuit.FIRST_LOCAL + 2 * ROUTES_PER_CIRCUIT);
      Map<Integer, List<Membership>> memberships =
          crowns.stream()
              .flatMap(
                  crown ->
                      Arrays.stream(crown.splits)
                          .filter(split -> Membership.isAskedBy(crown.tree, split))
                          .mapToObj(split -> Membership.of(crown.tree, split)))
              .distinct()
              .collect(Collectors.groupingBy(Membership::feature));
      Map<Integer, Bounds> read = Bounds.byFeature(crowns, crown -> crown.splits);
      blocksAhead =
          Math.min(Kernel.BLOCK_ROWS / RowSets.ROWS, 1 + MOST_BLOCKS_AHEAD / (read.size() + 1));
      read.forEach(
          (feature, bounds) ->
              addFeature(feature, bounds, memberships.getOrDefault(feature, List.of())));
    }

    private void addFeature(int feature, Bounds bounds, List<Membership> memberships) {
      List<Ranker> rankers = bounds.rankers();
      MemberTables tables = null;
      if (rankers.size() == 1 && MemberTables.pay(rankers.get(0), memberships)) {
        tables = new MemberTables(rankers.get(0), memberships, nextSlot);
        memberships.forEach(membership -> membershipSlots.put(membership, nextSlot++));
        nextSlot = tables.endSlot;
      }
      // Tables read the ranks from the workspace, which holds those of one block.
      int ahead = tables == null ? blocksAhead : 1;
      List<Thresholds> runs = new ArrayList<>();
      for (Ranker ranker : rankers) {
        Thresholds run = new Thresholds(feature, ranker, bounds.missingGoesRight, ahead, nextSlot);
        runs.add(run);
        parts.add(new Part(run, tables));
        nextSlot = run.endSlot;
      }
      byFeature.put(feature, runs);
      if (tables == null) {
        memberships.forEach(membership -> membershipSlots.put(membership, add(membership, runs)));
      }
    }

    /** The condition under which a split of one of the crowns sends a row right. */
    Condition goesRight(Tree tree, int split) {
      if (Membership.isAskedBy(tree, split)) {
        return Condition.ofSlot(
            Objects.requireNonNull(membershipSlots.get(Membership.of(tree, split))));
      }
      List<Thresholds> runs = Objects.requireNonNull(byFeature.get(tree.features[split]));
      return above(runs, tree.bounds[tree.boundStarts[split]], tree.missingGoesRight[split]);
    }

    private static Condition above(List<Thresholds> runs, double bound, boolean orMissing) {
      int run = 0;
      while (!runs.get(run).covers(bound)) {
        run++;
      }
      return runs.get(run).above(bound, orMissing);
    }

    /** Exceeding an odd number of bounds is the XOR of exceeding each. */
    private int add(Membership membership, List<Thresholds> runs) {
      int slot = nextSlot++;
      openXors.put(slot, new Ints());
      membership.bounds().forEach(bound -> addOperand(slot, above(runs, bound, false)));
      if (membership.missingGoesRight()) {
        addOperand(slot, runs.get(0).missing());
      }
      return slot;
    }

    private void addOperand(int slot, Condition condition) {
      if (open.routeCount() == ROUTES_PER_CIRCUIT) {
        closeCircuit();
      }
      // A set that began in an earlier circuit carries on from what that one left in its slot.
      Ints operands = openXors.computeIfAbsent(slot, Ints::of);
      operands.add(open.route(RowSets.ALL, RowSets.NONE, condition));
    }

    private void closeCircuit() {
      openXors.forEach(open::xor);
      circuits.add(open.build());
      open = new Circuit.Builder();
      openXors.clear();
    }

    Conditions build() {
      if (!openXors.isEmpty()) {
        closeCircuit();
      }
      return new Conditions(this);
    }
  }
}
