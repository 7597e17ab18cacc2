package dev.sparkpredict.internal.trees;

import static dev.sparkpredict.internal.trees.LookUpSums.TABLES;
import static dev.sparkpredict.internal.trees.RowSets.ROWS;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The bit-sliced kernel for leaves of any value: finds each row's leaf as a byte, and adds its
 * value from a table. A large tree has several tables, and all but one give a row zero.
 */
final class TableKernel implements Kernel {
  /** A few trees with the same outputs. */
  private record Group(ExitFinder finder, LeafSums.Adder adder) {}

  private final RowSets rowSets;
  private final LeafSums leafSums;
  private final Group[] groups;
  private final Conditions conditions;

  TableKernel(Ensemble ensemble, LeafSums leafSums, RowSets rowSets) {
    this.rowSets = rowSets;
    this.leafSums = leafSums;
    List<Crown> crowns = new ArrayList<>();
    ensemble.trees.forEach(tree -> crowns.add(new Crown(tree, Crown.MOST_EXITS)));
    if (ensemble.trees.stream().allMatch(tree -> tree.width == 1)) {
      // A stable sort keeps the order in which each output's trees are added.
      crowns.sort(Comparator.comparingInt(crown -> crown.tree.firstOutput));
    }
    int mostSpans = crowns.stream().mapToInt(this::spans).reduce(TABLES, Math::max);
    Conditions.Builder questions =
        new Conditions.Builder(crowns, ExitFinder.localSlots(mostSpans, leafSums.ids()));
    List<Group> all = new ArrayList<>();
    for (int from = 0, to = 0; from < crowns.size(); from = to) {
      Tree first = crowns.get(from).tree;
      int spans = spans(crowns.get(to++));
      while (to < crowns.size()
          && spans + spans(crowns.get(to)) <= TABLES
          && crowns.get(to).tree.firstOutput == first.firstOutput
          && crowns.get(to).tree.width == first.width) {
        spans += spans(crowns.get(to++));
      }
      all.add(group(crowns.subList(from, to), questions));
    }
    this.groups = all.toArray(Group[]::new);
    this.conditions = questions.build();
  }

  private int spans(Crown crown) {
    return Span.count(crown.exits.length, leafSums.ids());
  }

  private Group group(List<Crown> crowns, Conditions.Builder questions) {
    Tree first = crowns.get(0).tree;
    List<Span> spans =
        crowns.stream().flatMap(crown -> Span.of(crown, leafSums.ids()).stream()).toList();
    double[][][] tables = new double[first.width][spans.size()][];
    for (int output = 0; output < first.width; output++) {
      for (int i = 0; i < spans.size(); i++) {
        tables[output][i] = valuesById(spans.get(i), output);
      }
    }
    ExitFinder finder = new ExitFinder(crowns, leafSums.ids(), questions);
    return new Group(finder, leafSums.adder(finder, first.firstOutput, tables));
  }

  private static double[] valuesById(Span span, int output) {
    double[] table = new double[span.tableLength()];
    for (int exit = span.from(); exit < span.to(); exit++) {
      table[span.idOf(exit)] = span.crown().tree.value(~span.crown().exits[exit], output);
    }
    return table;
  }

  @Override
  public void score(Feature[] features, int rows, double[][] sums, Workspace work) {
    int sumsSlot = conditions.slots();
    long[] sets = work.rowSets(sumsSlot + leafSums.slots());
    for (int from = 0; from < rows; from += ROWS) {
      int count = Math.min(ROWS, rows - from);
      conditions.compute(rowSets, sets, features, from, rows, work);
      leafSums.start(sets, sumsSlot, count, work);
      for (Group group : groups) {
        group.finder.run(rowSets, sets);
        group.adder.add(sets, sumsSlot, count, work);
      }
      leafSums.finish(sets, sumsSlot, from, count, sums, work);
    }
  }
}
