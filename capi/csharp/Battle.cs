using System;
using System.Text;
using static Skirmish.Native;

namespace Skirmish
{
    /// <summary>
    /// The brains and rules of a world, running beside the game. In each frame, Place the bodies, Step, and carry out
    /// the commands. A call that is refused throws a SkirmishException.
    /// </summary>
    public sealed class Battle : IDisposable
    {
        /// <summary>No unit, attack or name.</summary>
        public const uint None = uint.MaxValue;

        private readonly Handle handle;
        private readonly Filler<Command> fillCommands;
        private readonly Filler<BattleEvent> fillEvents;
        private Command[] commands = new Command[0];
        private BattleEvent[] events = new BattleEvent[0];
        private byte[] lastSave = new byte[0];

        public Battle(World world, Setup setup = null)
        {
            setup = setup ?? new Setup();
            using (var pins = new Pins())
            {
                var native = new Native.Setup
                {
                    Seed = setup.Seed,
                    Hits = setup.Hits,
                    Size = setup.Size,
                    Walls = pins.HoldWalls(setup.Walls),
                    WallCount = (UIntPtr)setup.Walls.Length,
                };
                Check(skirmish_battle_new(world.Handle, ref native, out handle));
            }
            fillCommands = (Command[] to, UIntPtr room, out UIntPtr n) => skirmish_commands(handle, to, room, out n);
            fillEvents = (BattleEvent[] to, UIntPtr room, out UIntPtr n) => skirmish_events(handle, to, room, out n);
        }

        /// <summary>Adds a creature, or a line of the team's spawn list. Facings are degrees from +x towards +y.</summary>
        public uint Add(string team, string who, Vec2 at, float facing)
        {
            uint unit;
            Check(skirmish_add(handle, Text(team), Text(who), at, facing, out unit));
            return unit;
        }

        public void Remove(uint unit) => Check(skirmish_remove(handle, unit));

        public void Place(uint unit, Vec2 at, float facing) => Check(skirmish_place(handle, unit, at, facing));

        /// <summary>At zero or less it dies, for good.</summary>
        public void SetHealth(uint unit, float health) => Check(skirmish_set_health(handle, unit, health));

        /// <summary>Makes a unit the game's to move, as a player is, or gives it back to its brain.</summary>
        public void SetDriven(uint unit, bool driven) => Check(skirmish_set_driven(handle, unit, Convert.ToByte(driven)));

        public void Give(uint unit, Order order, Vec2 at = default(Vec2)) => Check(skirmish_order(handle, unit, order, at));

        /// <summary>Says that a unit has begun an attack that it was not told to make.</summary>
        public void Attack(uint unit, uint attack, uint target = None) =>
            Check(skirmish_attack(handle, unit, attack, target));

        /// <summary>Says that an attack has hit. With Hits.Host, report the victim's new health too.</summary>
        public void Hit(uint attacker, uint target, uint attack, float damage) =>
            Check(skirmish_hit(handle, attacker, target, attack, damage));

        public void SetDoor(string door, bool open) => Check(skirmish_set_door(handle, Text(door), Convert.ToByte(open)));

        /// <summary>Replaces the game's walls. It costs as much as a reload, so it is not for every frame.</summary>
        public void SetWalls(Wall[] walls)
        {
            using (var pins = new Pins()) Check(skirmish_set_walls(handle, pins.HoldWalls(walls), (UIntPtr)walls.Length));
        }

        /// <summary>Lets time pass, and says what each unit is to do. The next step overwrites the commands.</summary>
        public ArraySegment<Command> Step(float seconds)
        {
            Check(skirmish_step(handle, seconds));
            return Fill(ref commands, fillCommands);
        }

        /// <summary>What happened in the last step. The next call overwrites it.</summary>
        public ArraySegment<BattleEvent> Events() => Fill(ref events, fillEvents);

        /// <summary>The units that have not been removed, the dead included.</summary>
        public uint[] Units() => Fetch((uint[] to, UIntPtr room, out UIntPtr n) => skirmish_units(handle, to, room, out n));

        public UnitState Unit(uint unit)
        {
            UnitState state;
            Check(skirmish_unit(handle, unit, out state));
            return state;
        }

        /// <summary>Look it up again after a reload that is not whole.</summary>
        public uint FindAttack(string weapon, string attack)
        {
            uint id;
            Check(skirmish_find_attack(handle, Text(weapon), Text(attack), out id));
            return id;
        }

        public string NameOf(Name kind, uint id)
        {
            byte[] text = Fetch((byte[] to, UIntPtr room, out UIntPtr n) => skirmish_name(handle, kind, id, to, room, out n));
            return Encoding.UTF8.GetString(text, 0, text.Length - 1);
        }

        /// <summary>Goes on under a world that was loaded again. False if only the units were carried over.</summary>
        public bool Reload(World world)
        {
            byte whole;
            Check(skirmish_reload(handle, world.Handle, out whole));
            return whole != 0;
        }

        public byte[] Save() =>
            Fill(ref lastSave, (byte[] to, UIntPtr room, out UIntPtr n) => skirmish_save(handle, to, room, out n)).ToArray();

        /// <summary>False if only the units were carried over.</summary>
        public bool Restore(byte[] saved)
        {
            byte whole;
            Check(skirmish_restore(handle, saved, (UIntPtr)saved.Length, out whole));
            return whole != 0;
        }

        /// <summary>Starts a trace, which `skirmish view --follow` shows as it grows.</summary>
        public void Record(string path) => Check(skirmish_record(handle, Text(path)));

        public void FinishRecording() => Check(skirmish_finish_recording(handle));

        public void Dispose() => skirmish_battle_free(handle);
    }
}
