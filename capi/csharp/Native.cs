// The functions of skirmish.h, and the marshalling that they share.

using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Skirmish
{
    internal static class Native
    {
        private const string Library = "skirmish_c";

        [StructLayout(LayoutKind.Sequential)]
        public struct Handle { public ulong Opaque; }

        [StructLayout(LayoutKind.Sequential)]
        public struct File { public IntPtr Name, Bytes; public UIntPtr Length; }

        [StructLayout(LayoutKind.Sequential)]
        public struct Wall { public IntPtr Corners; public UIntPtr CornerCount; public float Height; }

        [StructLayout(LayoutKind.Sequential)]
        public struct Setup
        {
            public ulong Seed;
            public Hits Hits;
            public Vec2 Size;
            public IntPtr Walls;
            public UIntPtr WallCount;
        }

        /// <summary>Keeps arrays where they are while the library reads them.</summary>
        public sealed class Pins : IDisposable
        {
            private readonly List<GCHandle> held = new List<GCHandle>();

            public IntPtr Hold(Array array)
            {
                held.Add(GCHandle.Alloc(array, GCHandleType.Pinned));
                return held[held.Count - 1].AddrOfPinnedObject();
            }

            public IntPtr HoldWalls(Skirmish.Wall[] walls) => Hold(Array.ConvertAll(walls, wall => new Wall
            {
                Corners = Hold(wall.Corners),
                CornerCount = (UIntPtr)wall.Corners.Length,
                Height = wall.Height,
            }));

            public void Dispose() => held.ForEach(pin => pin.Free());
        }

        public delegate Status Filler<T>(T[] buffer, UIntPtr capacity, out UIntPtr count);

        /// <summary>Grows the buffer if need be, so that a steady frame makes no garbage.</summary>
        public static ArraySegment<T> Fill<T>(ref T[] buffer, Filler<T> fill)
        {
            UIntPtr count;
            Status status = fill(buffer, (UIntPtr)buffer.Length, out count);
            if (status == Status.TooSmall)
            {
                buffer = new T[2 * (int)count];
                status = fill(buffer, (UIntPtr)buffer.Length, out count);
            }
            Check(status);
            return new ArraySegment<T>(buffer, 0, (int)count);
        }

        public static T[] Fetch<T>(Filler<T> fill)
        {
            var buffer = new T[0];
            int count = Fill(ref buffer, fill).Count;
            Array.Resize(ref buffer, count);
            return buffer;
        }

        // The runtime's own marshalling of strings would use the ANSI code page on Windows.
        public static byte[] Text(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");

        public static void Check(Status status)
        {
            if (status != Status.Ok)
            {
                throw new SkirmishException(status, Marshal.PtrToStringUTF8(skirmish_last_error()));
            }
        }

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern IntPtr skirmish_last_error();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status skirmish_world_load(byte[] path, out Handle world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status skirmish_world_parse(File[] files, UIntPtr count, out Handle world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status skirmish_world_free(Handle world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status skirmish_battle_new(Handle world, ref Setup setup, out Handle battle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status skirmish_battle_free(Handle battle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status skirmish_set_walls(Handle battle, IntPtr walls, UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status skirmish_step(Handle battle, float seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status skirmish_commands(
            Handle battle, [Out] Command[] buffer, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status skirmish_events(
            Handle battle, [Out] BattleEvent[] buffer, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status skirmish_units(
            Handle battle, [Out] uint[] buffer, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status skirmish_unit(Handle battle, uint unit, out UnitState state);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status skirmish_find_attack(Handle battle, byte[] weapon, byte[] attack, out uint id);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status skirmish_name(
            Handle battle, Name kind, uint id, [Out] byte[] buffer, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status skirmish_reload(Handle battle, Handle world, out byte whole);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status skirmish_save(
            Handle battle, [Out] byte[] buffer, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status skirmish_restore(Handle battle, byte[] bytes, UIntPtr length, out byte whole);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status skirmish_record(Handle battle, byte[] path);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status skirmish_finish_recording(Handle battle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status skirmish_add(
            Handle battle, byte[] team, byte[] who, Vec2 at, float facing, out uint unit);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status skirmish_remove(Handle battle, uint unit);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status skirmish_place(Handle battle, uint unit, Vec2 at, float facing);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status skirmish_set_health(Handle battle, uint unit, float health);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status skirmish_set_driven(Handle battle, uint unit, byte driven);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status skirmish_order(Handle battle, uint unit, Order order, Vec2 at);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status skirmish_attack(Handle battle, uint unit, uint attack, uint target);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status skirmish_hit(Handle battle, uint attacker, uint target, uint attack, float damage);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status skirmish_set_door(Handle battle, byte[] door, byte open);
    }
}
