// The brains of Skirmish, for a game that owns its bodies. docs/embedding.md shows how to use them.
//
// A function that fails returns a status other than SKIRMISH_STATUS_OK and changes nothing, and skirmish_last_error
// says why. Handles are numbers that are never used twice, so one that is null, freed or of the wrong kind is an error.
// Any thread may call any function. Text is UTF-8. No pointer is kept after a call returns.
//
// A function that fills a buffer takes its `capacity` and gives the `count` that there is, both in items. If the buffer
// is too small it fails with SKIRMISH_STATUS_TOO_SMALL and still gives the count, so NULL and 0 ask for that alone.

#ifndef SKIRMISH_H
#define SKIRMISH_H

// Made by cbindgen. To renew it: SKIRMISH_WRITE_HEADER=1 cargo test -p skirmish-capi

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// No unit, attack or name.
#define SKIRMISH_NONE 4294967295

// What came of a call.
enum SkirmishStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    SKIRMISH_STATUS_OK = 0,
    // A pointer or a handle is null.
    SKIRMISH_STATUS_NULL = 1,
    // A handle has been freed, or is of the wrong kind; or a unit has been removed, or was never added.
    SKIRMISH_STATUS_STALE = 2,
    // A number is NaN, infinite or out of its range, or text is not UTF-8.
    SKIRMISH_STATUS_BAD_VALUE = 3,
    // The world has no such team, creature, attack or door.
    SKIRMISH_STATUS_NO_SUCH_NAME = 4,
    // The world cannot be loaded. The message gives the file and line.
    SKIRMISH_STATUS_BAD_WORLD = 5,
    // The bytes are not a saved battle that can be restored.
    SKIRMISH_STATUS_BAD_SAVE = 6,
    // The trace cannot be written.
    SKIRMISH_STATUS_TRACE = 7,
    // The buffer is too small.
    SKIRMISH_STATUS_TOO_SMALL = 8,
    // A fault in Skirmish. The battle that it happened in can only be freed.
    SKIRMISH_STATUS_INTERNAL = 9,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SkirmishStatus SkirmishStatus;
#else
typedef uint32_t SkirmishStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a unit is in the middle of.
enum SkirmishActivity
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    SKIRMISH_ACTIVITY_READY = 0,
    SKIRMISH_ACTIVITY_WINDING_UP = 1,
    SKIRMISH_ACTIVITY_STRIKING = 2,
    SKIRMISH_ACTIVITY_RECOVERING = 3,
    SKIRMISH_ACTIVITY_PARRYING = 4,
    SKIRMISH_ACTIVITY_GUARDING = 5,
    SKIRMISH_ACTIVITY_DASHING = 6,
    SKIRMISH_ACTIVITY_STUNNED = 7,
    // Drawing or picking up a weapon, swapping a plate, changing posture or recovering from a parry.
    SKIRMISH_ACTIVITY_BUSY = 8,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SkirmishActivity SkirmishActivity;
#else
typedef uint32_t SkirmishActivity;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

enum SkirmishPosture
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    SKIRMISH_POSTURE_STANDING = 0,
    SKIRMISH_POSTURE_CROUCHING = 1,
    SKIRMISH_POSTURE_PRONE = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SkirmishPosture SkirmishPosture;
#else
typedef uint32_t SkirmishPosture;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Whether a unit is still in the fight.
enum SkirmishLife
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    SKIRMISH_LIFE_ALIVE = 0,
    SKIRMISH_LIFE_DEAD = 1,
    // It has run away for good.
    SKIRMISH_LIFE_ESCAPED = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SkirmishLife SkirmishLife;
#else
typedef uint32_t SkirmishLife;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What happened. Later releases may add kinds.
enum SkirmishEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // `unit` came onto the field. If `other` summoned it, the game must give it a body.
    SKIRMISH_EVENT_KIND_ENTERED = 0,
    // `unit` saw `other`.
    SKIRMISH_EVENT_KIND_SPOTTED = 1,
    // `unit` began attack `id`, at `other`.
    SKIRMISH_EVENT_KIND_ATTACK_STARTED = 2,
    // `unit`'s attack `id` went off.
    SKIRMISH_EVENT_KIND_ATTACK_RELEASED = 3,
    // `unit`'s wind-up of attack `id` was cancelled by a hit.
    SKIRMISH_EVENT_KIND_INTERRUPTED = 4,
    // `unit` hit `other` with attack `id`, `at` a place, for `amount`.
    SKIRMISH_EVENT_KIND_HIT = 5,
    // `unit` parried `other`'s attack `id`, `at` a place.
    SKIRMISH_EVENT_KIND_PARRIED = 6,
    // `unit` blocked `other`'s attack `id`, `at` a place.
    SKIRMISH_EVENT_KIND_BLOCKED = 7,
    // A round of `unit`'s attack `id` came to its end `at` a place.
    SKIRMISH_EVENT_KIND_LANDED = 8,
    // `unit` set attack `id` down `at` a place, where it will strike in `amount` seconds.
    SKIRMISH_EVENT_KIND_PLACED = 9,
    // `unit` made a cloud of smoke `at` a place, with a radius of `amount`.
    SKIRMISH_EVENT_KIND_SMOKE = 10,
    // `other`'s status `id`, or with none a wound, took `amount` from `unit`. If negative, it healed.
    SKIRMISH_EVENT_KIND_SUFFERED = 11,
    // `unit`'s brain entered a state.
    SKIRMISH_EVENT_KIND_STATE_ENTERED = 12,
    // `unit` raised signal `id` about the place `at`.
    SKIRMISH_EVENT_KIND_SIGNALLED = 13,
    // Door `id` opened, if `amount` is 1, or closed.
    SKIRMISH_EVENT_KIND_DOOR = 14,
    // `unit` died, and `other` killed it.
    SKIRMISH_EVENT_KIND_DEATH = 15,
    // `unit` ran away for good.
    SKIRMISH_EVENT_KIND_ESCAPED = 16,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SkirmishEventKind SkirmishEventKind;
#else
typedef uint32_t SkirmishEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Who says what an attack hits.
enum SkirmishHits
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The world's rules do, and keep each unit's health.
    SKIRMISH_HITS_RESOLVER = 0,
    // The game does. Attacks touch nobody until it reports a hit, and only it changes health.
    SKIRMISH_HITS_HOST = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SkirmishHits SkirmishHits;
#else
typedef uint32_t SkirmishHits;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a unit is told in place of its brain, or what a driven one has done.
enum SkirmishOrder
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Gives it back to its brain.
    SKIRMISH_ORDER_THINK = 0,
    SKIRMISH_ORDER_STOP = 1,
    // Find a way to `at`.
    SKIRMISH_ORDER_MOVE_TO = 2,
    // Keep facing `at`.
    SKIRMISH_ORDER_FACE = 3,
    SKIRMISH_ORDER_PARRY = 4,
    SKIRMISH_ORDER_RAISE_GUARD = 5,
    SKIRMISH_ORDER_LOWER_GUARD = 6,
    SKIRMISH_ORDER_STAND = 7,
    SKIRMISH_ORDER_CROUCH = 8,
    SKIRMISH_ORDER_GO_PRONE = 9,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SkirmishOrder SkirmishOrder;
#else
typedef uint32_t SkirmishOrder;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an id is that of.
enum SkirmishName
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    SKIRMISH_NAME_UNIT = 0,
    // The option that the brain of the unit with this id has chosen, or nothing.
    SKIRMISH_NAME_OPTION = 1,
    // The state that it is in, or nothing.
    SKIRMISH_NAME_STATE = 2,
    SKIRMISH_NAME_TEAM = 3,
    SKIRMISH_NAME_CREATURE = 4,
    SKIRMISH_NAME_WEAPON = 5,
    // Without its weapon's.
    SKIRMISH_NAME_ATTACK = 6,
    SKIRMISH_NAME_STATUS = 7,
    SKIRMISH_NAME_SIGNAL = 8,
    SKIRMISH_NAME_DOOR = 9,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SkirmishName SkirmishName;
#else
typedef uint32_t SkirmishName;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A loaded world. A handle of all zeros is null.
typedef struct SkirmishWorld {
    uint64_t opaque;
} SkirmishWorld;

// Metres, or metres a second, over the ground.
typedef struct SkirmishVec2 {
    float x;
    float y;
} SkirmishVec2;

typedef struct SkirmishWall {
    // Its outline, in order.
    const struct SkirmishVec2 *corners;
    size_t corner_count;
    // Metres, for cover that can be seen and shot over. Zero is a wall of full height.
    float height;
} SkirmishWall;

// All zeros is the world's own arena, and hits by its rules.
typedef struct SkirmishSetup {
    uint64_t seed;
    // A SkirmishHits.
    uint32_t hits;
    // The ground reaches from the origin to this corner.
    struct SkirmishVec2 size;
    // They are added to the world's own.
    const struct SkirmishWall *walls;
    size_t wall_count;
} SkirmishSetup;

// The brains and rules of a world, running beside the game. A handle of all zeros is null.
typedef struct SkirmishBattle {
    uint64_t opaque;
} SkirmishBattle;

// An attack, and what it is aimed at.
typedef struct SkirmishAttack {
    // SKIRMISH_NONE if there is no attack.
    uint32_t id;
    // A unit, or SKIRMISH_NONE.
    uint32_t target;
    // The place of that target, the place that it is aimed at, or the end of its reach.
    struct SkirmishVec2 at;
} SkirmishAttack;

// What one unit is to do in one step.
typedef struct SkirmishCommand {
    uint32_t unit;
    // For the whole step. It goes round walls and bodies, and has any dash or knockback in it.
    struct SkirmishVec2 velocity;
    // Degrees counter-clockwise from +x, at the end of the step.
    float facing;
    // The facing that it is turning to, for a game that turns its bodies in its own way.
    float wanted_facing;
    // An attack whose wind-up begins in this step: the cue for its animation.
    struct SkirmishAttack attack;
    // An attack that goes off in this step: the cue for a game to judge its hits.
    struct SkirmishAttack release;
    SkirmishActivity activity;
    SkirmishPosture posture;
    float health;
    // Unless it is alive, this is its last command.
    SkirmishLife life;
} SkirmishCommand;

// What its kind does not name is SKIRMISH_NONE, or zero.
typedef struct SkirmishEvent {
    SkirmishEventKind kind;
    uint32_t unit;
    uint32_t other;
    uint32_t id;
    float amount;
    struct SkirmishVec2 at;
} SkirmishEvent;

// A unit as it is now.
typedef struct SkirmishUnit {
    uint32_t team;
    uint32_t creature;
    // The weapon in hand, or SKIRMISH_NONE.
    uint32_t weapon;
    // The unit that its chosen option is about, or SKIRMISH_NONE.
    uint32_t target;
    struct SkirmishVec2 position;
    float facing;
    float radius;
    float health;
    float max_health;
    float stamina;
    float mana;
    // How near it is to spotting an enemy, from 0 to 1, if its vision has a `notice` time.
    float suspicion;
    SkirmishLife life;
} SkirmishUnit;

// A file that the game holds in memory.
typedef struct SkirmishFile {
    // What messages, and other files, call it.
    const char *name;
    const uint8_t *bytes;
    size_t length;
} SkirmishFile;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Makes a battle with no units yet, which never ends. `setup` may be NULL, which is as all zeros.
SkirmishStatus skirmish_battle_new(struct SkirmishWorld world,
                                   const struct SkirmishSetup *setup,
                                   struct SkirmishBattle *battle);

// Replaces the game's walls. It costs as much as a reload, so it is not for every frame.
SkirmishStatus skirmish_set_walls(struct SkirmishBattle battle, const struct SkirmishWall *walls, size_t count);

// It ends any trace that is being written.
SkirmishStatus skirmish_battle_free(struct SkirmishBattle battle);

// Lets from 0 to 5 seconds of the game's time pass. Steps may vary in length.
SkirmishStatus skirmish_step(struct SkirmishBattle battle, float seconds);

// What each unit that was on the field is to do in the last step, in order of id.
SkirmishStatus skirmish_commands(struct SkirmishBattle battle,
                                 struct SkirmishCommand *buffer,
                                 size_t capacity,
                                 size_t *count);

// What happened in the last step, in order.
SkirmishStatus skirmish_events(struct SkirmishBattle battle,
                               struct SkirmishEvent *buffer,
                               size_t capacity,
                               size_t *count);

// The units that the game has not removed, the dead included.
SkirmishStatus skirmish_units(struct SkirmishBattle battle, uint32_t *buffer, size_t capacity, size_t *count);

// The state of a unit.
SkirmishStatus skirmish_unit(struct SkirmishBattle battle, uint32_t unit, struct SkirmishUnit *state);

// The id of a weapon's attack. Look it up again after a reload that is not whole.
SkirmishStatus skirmish_find_attack(struct SkirmishBattle battle, const char *weapon, const char *attack, uint32_t *id);

// The name for an id. `kind` is a SkirmishName. The count includes the zero that ends the text.
SkirmishStatus skirmish_name(struct SkirmishBattle battle,
                             uint32_t kind,
                             uint32_t id,
                             char *buffer,
                             size_t capacity,
                             size_t *count);

// Goes on under a world that has been loaded again. `whole`, which may be NULL, is set to false if only the units
// could be carried over, with their ids, places and shares of health.
SkirmishStatus skirmish_reload(struct SkirmishBattle battle, struct SkirmishWorld world, bool *whole);

// The battle as bytes, for a saved game. They do not hold the world or the setup.
SkirmishStatus skirmish_save(struct SkirmishBattle battle, uint8_t *buffer, size_t capacity, size_t *count);

// Puts a saved battle in the place of this one. `whole` is as for skirmish_reload.
SkirmishStatus skirmish_restore(struct SkirmishBattle battle, const uint8_t *bytes, size_t length, bool *whole);

// Starts to write a trace, which `skirmish view --follow` shows as it grows.
SkirmishStatus skirmish_record(struct SkirmishBattle battle, const char *path);

// Ends the trace, and fails if any of it could not be written.
SkirmishStatus skirmish_finish_recording(struct SkirmishBattle battle);

// Adds a unit to one of the world's teams. `who` is a creature, or the `name` of a line in that team's `spawn` list.
// Facings are in degrees counter-clockwise from +x.
SkirmishStatus skirmish_add(struct SkirmishBattle battle,
                            const char *team,
                            const char *who,
                            struct SkirmishVec2 at,
                            float facing,
                            uint32_t *unit);

// Takes a unit out of the battle, dead or alive. Its id is never used again.
SkirmishStatus skirmish_remove(struct SkirmishBattle battle, uint32_t unit);

// Says where a body is. One that is not placed is taken to have done as it was told.
SkirmishStatus skirmish_place(struct SkirmishBattle battle, uint32_t unit, struct SkirmishVec2 at, float facing);

// Says what health a unit has. At zero or less it dies, for good.
SkirmishStatus skirmish_set_health(struct SkirmishBattle battle, uint32_t unit, float health);

// Makes a unit the game's to move, as a player is, or gives it back to its brain.
SkirmishStatus skirmish_set_driven(struct SkirmishBattle battle, uint32_t unit, bool driven);

// Gives a SkirmishOrder. It takes the unit from its brain until SKIRMISH_ORDER_THINK.
SkirmishStatus skirmish_order(struct SkirmishBattle battle, uint32_t unit, uint32_t order, struct SkirmishVec2 at);

// Says that a unit has begun to wind up an attack that it was not told to make, so that others can answer it.
// With SKIRMISH_NONE for a target, it goes straight ahead.
SkirmishStatus skirmish_attack(struct SkirmishBattle battle, uint32_t unit, uint32_t attack, uint32_t target);

// Says that an attack has hit, and for how much. With SKIRMISH_HITS_HOST, report the victim's new health too.
SkirmishStatus skirmish_hit(struct SkirmishBattle battle,
                            uint32_t attacker,
                            uint32_t target,
                            uint32_t attack,
                            float damage);

// Opens or closes one of the world's `arena.doors`.
SkirmishStatus skirmish_set_door(struct SkirmishBattle battle, const char *door, bool open);

// Why the last call that failed on this thread did. The text lasts until the next fails.
const char *skirmish_last_error(void);

// Loads a YAML file, or else the bundled world of that name.
SkirmishStatus skirmish_world_load(const char *path, struct SkirmishWorld *world);

// Loads a world without touching the disk. The first file is the world, and the rest are any that it names.
SkirmishStatus skirmish_world_parse(const struct SkirmishFile *files, size_t count, struct SkirmishWorld *world);

// Battles that were made from it go on.
SkirmishStatus skirmish_world_free(struct SkirmishWorld world);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* SKIRMISH_H */
