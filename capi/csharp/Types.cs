// The plain values of the C library. skirmish.h says what each field means.

using System;
using System.Runtime.InteropServices;

namespace Skirmish
{
    public enum Status : uint { Ok, Null, Stale, BadValue, NoSuchName, BadWorld, BadSave, Trace, TooSmall, Internal }

    public enum Hits : uint { Resolver, Host }

    public enum Life : uint { Alive, Dead, Escaped }

    public enum Posture : uint { Standing, Crouching, Prone }

    public enum Activity : uint { Ready, WindingUp, Striking, Recovering, Parrying, Guarding, Dashing, Stunned, Busy }

    public enum Order : uint { Think, Stop, MoveTo, Face, Parry, RaiseGuard, LowerGuard, Stand, Crouch, GoProne }

    public enum Name : uint { Unit, Option, State, Team, Creature, Weapon, Attack, Status, Signal, Door }

    public enum EventKind : uint
    {
        Entered, Spotted, AttackStarted, AttackReleased, Interrupted, Hit, Parried, Blocked, Landed, Placed, Smoke,
        Suffered, StateEntered, Signalled, Door, Death, Escaped,
    }

    /// <summary>A call was refused, and has changed nothing.</summary>
    public sealed class SkirmishException : Exception
    {
        public readonly Status Status;

        internal SkirmishException(Status status, string message) : base(message) { Status = status; }
    }

    /// <summary>Metres, or metres a second, over the ground.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Vec2
    {
        public float X, Y;

        public Vec2(float x, float y) { X = x; Y = y; }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Attack
    {
        public uint Id, Target;
        public Vec2 At;

        public bool Happens => Id != Battle.None;
    }

    /// <summary>What one unit is to do in one step.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Command
    {
        public uint Unit;
        public Vec2 Velocity;
        public float Facing, WantedFacing;
        public Attack Attack, Release;
        public Activity Activity;
        public Posture Posture;
        public float Health;
        public Life Life;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct BattleEvent
    {
        public EventKind Kind;
        public uint Unit, Other, Id;
        public float Amount;
        public Vec2 At;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct UnitState
    {
        public uint Team, Creature, Weapon;
        public Vec2 Position;
        public float Facing, Radius, Health, MaxHealth, Stamina, Mana, Suspicion;
        public Life Life;
    }

    public sealed class Wall
    {
        /// <summary>Its outline, in order.</summary>
        public Vec2[] Corners;

        /// <summary>Metres, for cover. Zero is a wall of full height.</summary>
        public float Height;
    }

    /// <summary>By default, the world's own arena and hits by its rules.</summary>
    public sealed class Setup
    {
        public ulong Seed;
        public Hits Hits;
        public Vec2 Size;
        public Wall[] Walls = new Wall[0];
    }
}
