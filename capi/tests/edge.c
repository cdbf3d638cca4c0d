// Calls the library from C with what is null, stale or not a number, and with what is right.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "skirmish.h"

static int failures;

static void expect(bool holds, const char *what, int line) {
    if (!holds) {
        fprintf(stderr, "edge.c:%d: %s\n  last error: %s\n", line, what, skirmish_last_error());
        failures++;
    }
}

#define HOLDS(condition) expect(condition, #condition, __LINE__)
#define OK(call) HOLDS((call) == SKIRMISH_STATUS_OK)
#define FAILS(call, status, words) HOLDS((call) == SKIRMISH_STATUS_##status && strstr(skirmish_last_error(), words))

static const char WORLD[] = "include: [arms.yaml]\ncreatures: {imp: {weapons: [claw]}}\nteams: {red: {}, blue: {}}";
static const char ARMS[] = "weapons: {claw: {attacks: {rake: {shape: {circle: {radius: 2}}, damage: 5}}}}";
static const SkirmishVec2 HERE = {5, 5}, NOWHERE = {NAN, 5};

static SkirmishFile file(const char *name, const char *text) {
    return (SkirmishFile){name, (const uint8_t *)text, strlen(text)};
}

static SkirmishWorld loading(void) {
    SkirmishWorld world = {0};
    const SkirmishFile files[] = {file("game.yaml", WORLD), file("arms.yaml", ARMS)};
    const SkirmishFile mistyped = file("typo.yaml", "creatures:\n  imp: {helth: 5}");
    FAILS(skirmish_world_load(NULL, &world), NULL, "`path` is null");
    FAILS(skirmish_world_load("ambush", NULL), NULL, "`world` is null");
    FAILS(skirmish_world_load("\xff", &world), BAD_VALUE, "not UTF-8");
    FAILS(skirmish_world_load("ambsh", &world), BAD_WORLD, "did you mean `ambush`");
    FAILS(skirmish_world_parse(&mistyped, 1, &world), BAD_WORLD, "typo.yaml:2");
    FAILS(skirmish_world_parse(NULL, 1, &world), NULL, "`files` is null");
    FAILS(skirmish_world_parse(files, 0, &world), BAD_VALUE, "at least one");
    FAILS(skirmish_world_parse(files, (size_t)-1, &world), BAD_VALUE, "cannot have");
    HOLDS(world.opaque == 0);
    OK(skirmish_world_parse(files, 2, &world));
    return world;
}

static void handles(SkirmishWorld world) {
    SkirmishBattle battle = {0};
    FAILS(skirmish_step(battle, 0.1f), NULL, "handle is null");
    OK(skirmish_battle_free(battle));
    FAILS(skirmish_step((SkirmishBattle){world.opaque}, 0.1f), STALE, "not a battle's");
    FAILS(skirmish_battle_new(world, &(SkirmishSetup){.hits = 7}, &battle), BAD_VALUE, "7 is no SkirmishHits");
    FAILS(skirmish_battle_new(world, &(SkirmishSetup){.wall_count = 1}, &battle), NULL, "`walls` is null");
    FAILS(skirmish_battle_new(world, &(SkirmishSetup){.size = NOWHERE}, &battle), BAD_VALUE, "NaN");
    OK(skirmish_battle_new(world, NULL, &battle));
    OK(skirmish_battle_free(battle));
    FAILS(skirmish_step(battle, 0.1f), STALE, "has been freed");
    FAILS(skirmish_battle_free(battle), STALE, "has been freed");
}

static void reports(SkirmishBattle battle) {
    uint32_t red, blue, rake, units[2];
    size_t count;
    FAILS(skirmish_add(battle, "red", "imp", HERE, 0, NULL), NULL, "`unit` is null");
    FAILS(skirmish_add(battle, "red", "ipm", HERE, 0, &red), NO_SUCH_NAME, "`imp`");
    FAILS(skirmish_add(battle, "red", "imp", NOWHERE, 0, &red), BAD_VALUE, "NaN");
    OK(skirmish_add(battle, "red", "imp", HERE, 0, &red));
    OK(skirmish_add(battle, "blue", "imp", (SkirmishVec2){6, 5}, 180, &blue));
    FAILS(skirmish_find_attack(battle, "claw", "rak", &rake), NO_SUCH_NAME, "`claw.rake`");
    OK(skirmish_find_attack(battle, "claw", "rake", &rake));
    FAILS(skirmish_place(battle, red, HERE, NAN), BAD_VALUE, "NaN");
    FAILS(skirmish_set_health(battle, red, NAN), BAD_VALUE, "NaN");
    FAILS(skirmish_step(battle, NAN), BAD_VALUE, "NaN");
    FAILS(skirmish_order(battle, red, 99, HERE), BAD_VALUE, "99 is no SkirmishOrder");
    FAILS(skirmish_attack(battle, red, SKIRMISH_NONE, blue), NO_SUCH_NAME, "no attack");
    FAILS(skirmish_set_door(battle, "gate", true), NO_SUCH_NAME, "no door `gate`");
    FAILS(skirmish_record(battle, "no/such/folder/trace.jsonl"), TRACE, "no/such/folder");

    OK(skirmish_order(battle, red, SKIRMISH_ORDER_CROUCH, HERE));
    OK(skirmish_hit(battle, red, blue, rake, 7));
    OK(skirmish_set_health(battle, blue, 33));
    OK(skirmish_step(battle, 2));
    SkirmishCommand commands[2];
    FAILS(skirmish_commands(battle, commands, 1, &count), TOO_SMALL, "2 items");
    FAILS(skirmish_commands(battle, NULL, 2, &count), NULL, "`buffer` is null");
    OK(skirmish_commands(battle, commands, 2, &count));
    HOLDS(count == 2 && commands[0].posture == SKIRMISH_POSTURE_CROUCHING && commands[0].attack.id == SKIRMISH_NONE);
    HOLDS(commands[1].health == 33 && commands[1].release.id == rake && commands[1].release.target == red);

    char name[8];
    OK(skirmish_name(battle, SKIRMISH_NAME_ATTACK, rake, name, sizeof name, &count));
    HOLDS(count == 5 && strcmp(name, "rake") == 0);
    FAILS(skirmish_name(battle, SKIRMISH_NAME_ATTACK, rake, name, 4, &count), TOO_SMALL, "room for 4");
    FAILS(skirmish_name(battle, SKIRMISH_NAME_TEAM, 2, name, sizeof name, &count), NO_SUCH_NAME, "id 2");

    OK(skirmish_remove(battle, red));
    FAILS(skirmish_place(battle, red, HERE, 0), STALE, "has been removed");
    FAILS(skirmish_remove(battle, SKIRMISH_NONE), STALE, "there is no unit");
    OK(skirmish_units(battle, units, 2, &count));
    HOLDS(count == 1 && units[0] == blue);
}

static void carrying(SkirmishWorld world, SkirmishBattle battle) {
    size_t length;
    bool whole = false;
    FAILS(skirmish_save(battle, NULL, 0, &length), TOO_SMALL, "room for 0");
    uint8_t *saved = malloc(length);
    OK(skirmish_save(battle, saved, length, &length));
    OK(skirmish_remove(battle, 1));
    FAILS(skirmish_restore(battle, saved, length - 1, &whole), BAD_SAVE, "cut short");
    OK(skirmish_restore(battle, saved, length, &whole));
    free(saved);
    SkirmishUnit unit;
    OK(skirmish_unit(battle, 1, &unit));
    HOLDS(whole && unit.health == 33 && unit.team == 1 && unit.target == 0);
    OK(skirmish_reload(battle, world, NULL));
    OK(skirmish_world_free(world));
    FAILS(skirmish_reload(battle, world, NULL), STALE, "has been freed");
}

int main(void) {
    SkirmishWorld world = loading();
    handles(world);
    SkirmishBattle battle;
    OK(skirmish_battle_new(world, &(SkirmishSetup){.hits = SKIRMISH_HITS_HOST}, &battle));
    reports(battle);
    carrying(world, battle);
    OK(skirmish_battle_free(battle));
    return failures != 0;
}
