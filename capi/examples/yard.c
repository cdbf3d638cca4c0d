// A tiny game in C. Three goblins come round a low wall for a player, who stands and swings. Skirmish judges the hits.
//
// Usage: yard WORLD [TRACE]

#include <stdio.h>
#include <stdlib.h>

#include "skirmish.h"

enum { BODIES = 4, MOST_EVENTS = 256, FRAMES_A_SECOND = 50 };

typedef struct {
    uint32_t unit;
    SkirmishVec2 position;
    float facing;
    bool alive;
} Body;

static void check(SkirmishStatus status) {
    if (status != SKIRMISH_STATUS_OK) {
        fprintf(stderr, "%s\n", skirmish_last_error());
        exit(1);
    }
}

static void print_name(SkirmishBattle battle, uint32_t unit, const char *then) {
    char name[64];
    size_t length;
    check(skirmish_name(battle, SKIRMISH_NAME_UNIT, unit, name, sizeof name, &length));
    printf("%s%s", name, then);
}

int main(int argc, char **argv) {
    // Once: the creatures and the level.
    SkirmishWorld world;
    check(skirmish_world_load(argc > 1 ? argv[1] : "yard.yaml", &world));
    const SkirmishVec2 corners[] = {{14, 6}, {15, 6}, {15, 14}, {14, 14}};
    const SkirmishWall wall = {.corners = corners, .corner_count = 4, .height = 1.0f};
    const SkirmishSetup setup = {.seed = 1, .size = {30, 20}, .walls = &wall, .wall_count = 1};
    SkirmishBattle battle;
    check(skirmish_battle_new(world, &setup, &battle));
    check(skirmish_world_free(world));
    if (argc > 2) check(skirmish_record(battle, argv[2]));
    uint32_t slash;
    check(skirmish_find_attack(battle, "sword", "slash", &slash));

    // Whenever the game spawns somebody. Ids count from zero.
    Body bodies[BODIES] = {
        {0, {5, 10}, 0, true}, {0, {25, 8}, 180, true}, {0, {25, 10}, 180, true}, {0, {25, 12}, 180, true},
    };
    Body *player = &bodies[0];
    check(skirmish_add(battle, "heroes", "hero", player->position, player->facing, &player->unit));
    check(skirmish_set_driven(battle, player->unit, true));
    for (Body *body = bodies + 1; body < bodies + BODIES; body++) {
        check(skirmish_add(battle, "monsters", "goblin", body->position, body->facing, &body->unit));
    }

    // In each frame: report, step and obey.
    const float seconds = 1.0f / FRAMES_A_SECOND;
    for (int frame = 0; frame < 30 * FRAMES_A_SECOND && player->alive; frame++) {
        for (Body *body = bodies; body < bodies + BODIES; body++) {
            check(skirmish_place(battle, body->unit, body->position, body->facing));
        }
        if (frame % FRAMES_A_SECOND == 0) check(skirmish_attack(battle, player->unit, slash, SKIRMISH_NONE));

        check(skirmish_step(battle, seconds));

        SkirmishCommand commands[BODIES];
        size_t count;
        check(skirmish_commands(battle, commands, BODIES, &count));
        for (const SkirmishCommand *command = commands; command < commands + count; command++) {
            Body *body = &bodies[command->unit];
            body->position.x += command->velocity.x * seconds;
            body->position.y += command->velocity.y * seconds;
            body->facing = command->facing;
            body->alive = command->life == SKIRMISH_LIFE_ALIVE;
        }
        SkirmishEvent events[MOST_EVENTS];
        check(skirmish_events(battle, events, MOST_EVENTS, &count));
        for (const SkirmishEvent *event = events; event < events + count; event++) {
            if (event->kind == SKIRMISH_EVENT_KIND_HIT) {
                print_name(battle, event->unit, " hits ");
                print_name(battle, event->other, "");
                printf(" for %.0f\n", event->amount);
            } else if (event->kind == SKIRMISH_EVENT_KIND_DEATH) {
                print_name(battle, event->unit, " dies\n");
            }
        }
    }
    check(skirmish_finish_recording(battle));
    check(skirmish_battle_free(battle));
    return 0;
}
