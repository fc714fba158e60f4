#include "geometry/shell.h"

typedef struct item {
    float centre[3]; /* doubled, since only the order matters */
    int32_t polygon;
} item;

static int longest_axis(const item *items, int count)
{
    brz_box box = brz_box_empty();
    for (int i = 0; i < count; i++)
        box =
            brz_box_with(box, brz_vec3(items[i].centre[0], items[i].centre[1], items[i].centre[2]));
    vec3s size = glms_vec3_sub(box.high, box.low);
    return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
}

/* Hoare's selection: afterwards no item before `middle` lies past any from there on. */
static void partition(item *items, int count, int middle, int axis)
{
    for (int first = 0, last = count - 1; first < last;) {
        float pivot = items[middle].centre[axis];
        int left = first, right = last;
        while (left <= right) {
            while (items[left].centre[axis] < pivot)
                left++;
            while (items[right].centre[axis] > pivot)
                right--;
            if (left <= right) {
                item swapped = items[left];
                items[left++] = items[right];
                items[right--] = swapped;
            }
        }
        first = right < middle ? left : first;
        last = middle < left ? right : last;
    }
}

/* Arranges the items so that each run of `run` is a compact group. */
static void group(item *items, int count, int run)
{
    if (count <= run)
        return;
    int middle = ((count - 1) / run + 1) / 2 * run;
    partition(items, count, middle, longest_axis(items, count));
    group(items, middle, run);
    group(items + middle, count - middle, run);
}

static int32_t add_node(brz_shell *shell, item *items, int count)
{
    int run = 1, index = (int)shell->nodes.count;
    while (run * BRZ_BRANCHES < count)
        run *= BRZ_BRANCHES;
    /* Spread the items over all branches, keeping the nodes at the bottom full. */
    if (run > BRZ_BRANCHES)
        run = ((count - 1) / (BRZ_BRANCHES * BRZ_BRANCHES) + 1) * BRZ_BRANCHES;
    *BRZ_PUSH(&shell->nodes) = (brz_node){0};
    group(items, count, run == 1 ? count : run);
    for (int first = 0; first < count; first += run) {
        int size = BRZ_MIN(run, count - first);
        int32_t child = size == 1 ? ~items[first].polygon : add_node(shell, items + first, size);
        shell->nodes.items[index].children[first / run] = child;
    }
    return index;
}

/* Sets the boxes of a node and of all below it. Returns the box round them. */
static brz_box fit_node(brz_shell *shell, brz_node *node)
{
    brz_box whole = brz_box_empty();
    for (int branch = 0; branch < BRZ_BRANCHES; branch++) {
        int32_t child = node->children[branch]; /* 0, the root, marks an unused branch */
        brz_box box = child < 0   ? brz_polygon_box(&shell->polygons.items[~child])
                      : child > 0 ? fit_node(shell, &shell->nodes.items[child])
                                  : brz_box_empty();
        for (int axis = 0; axis < 3; axis++) {
            node->low[axis][branch] = box.low.raw[axis];
            node->high[axis][branch] = box.high.raw[axis];
        }
        if (child)
            whole = brz_box_with(brz_box_with(whole, box.low), box.high);
    }
    return whole;
}

void brz_shell_build(brz_shell *shell)
{
    int count = (int)shell->polygons.count;
    item *items = brz_alloc(count, sizeof *items);
    for (int i = 0; i < count; i++) {
        brz_box box = brz_polygon_box(&shell->polygons.items[i]);
        items[i] =
            (item){{box.low.x + box.high.x, box.low.y + box.high.y, box.low.z + box.high.z}, i};
    }
    shell->nodes.count = 0;
    if (count)
        add_node(shell, items, count);
    free(items);
    shell->bounds = count ? fit_node(shell, shell->nodes.items) : brz_box_empty();
}

void brz_shell_free(brz_shell *shell)
{
    free(shell->polygons.items);
    free(shell->nodes.items);
    free(shell->neighbours.items);
    *shell = (brz_shell){0};
}
