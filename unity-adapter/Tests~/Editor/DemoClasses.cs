#nullable disable
#pragma warning disable CS0169, CS0414, CS0649 // only reflection reads these fields
using Mirror;
using UnityEngine;

// The project that testdata/mirror was captured from.
namespace Demo
{
    public struct Hello : NetworkMessage { public string text; } // in no namespace there, where it would hide the adapter's
    public enum Team { None, Red, Blue = 300 }
    public enum Small : byte { A, B = 250 }
    public struct Item { public int id; public string name; public ushort count; }
    public class Note { public int level; public string text; }
    public struct ChatMessage : NetworkMessage { public string text; public uint room; public long stamp; }
    public struct BlobMessage : NetworkMessage { public byte[] data; }

    public static class Lobby
    {
        public struct JoinMessage : NetworkMessage
        {
            public Guid match;
            public Team team;
            public Small size;
            public Item item;
            public Note note;
            public int? seat;
            public List<int> scores;
            public string[] tags;
        }
    }

    public class Stats : NetworkBehaviour
    {
        [SyncVar] public int health = 100;
        [SyncVar] public string title = "new";
        [SyncVar] public float speed = 1.5f;
        [SyncVar] public uint gold;
        [SyncVar] public Vector3 home;
        [SyncVar] public bool alive = true;
        [SyncVar] public Team team;
        [SyncVar] public NetworkIdentity target;
        [SyncVar] public ulong xp;

        [Command] public void CmdSay(string text) { }
        [Command] public void CmdMove(int steps, Vector3 to) { }
        [Command] public void CmdNothing() { }
        [Command(requiresAuthority = false)] public void CmdPoke(uint force, NetworkConnectionToClient sender = null) { }
        [Command(channel = Channels.Unreliable)] public void CmdLook(float yaw) { }
        [Command] public void CmdMany(List<int> list, int[] array, byte[] bytes, Item item, int? maybe, Team team, GameObject thing, Lobby.JoinMessage join) { }
        [ClientRpc] public void RpcSaid(string text, uint by) { }
        [ClientRpc(includeOwner = false)] public void RpcOthers(long value) { }
        [ClientRpc] public void RpcRef(NetworkIdentity identity, Stats stats) { }
        [TargetRpc] public void TargetNotify(NetworkConnectionToClient target, string text) { }
        [TargetRpc] public void TargetScore(int score) { }
    }

    public class Secret : NetworkBehaviour { [SyncVar] int pin = 1234; }

    public class Bag : NetworkBehaviour
    {
        [SyncVar] public byte slots = 8;
        public readonly SyncList<int> list = [];
        public readonly SyncDictionary<string, int> dict = [];
        public readonly SyncHashSet<string> set = [];
    }

    public class Blob : NetworkBehaviour
    {
        public override void OnSerialize(NetworkWriter writer, bool initialState) { }
    }

    public class Plain : NetworkBehaviour { }
    public class Aim : NetworkBehaviour { [SyncVar] public float yaw; [SyncVar] public short pitch; }

    public class Animal : NetworkBehaviour
    {
        [SyncVar] public int legs = 4;
        [Command] public virtual void CmdFeed() { }
    }

    public class Dog : Animal { [SyncVar] public string nick = "rex"; }
    public class Counter : NetworkBehaviour { [SyncVar] public int count; }
}

// What that project does not have.
namespace Demo.Odd
{
    public enum Wide : ulong { Most = ulong.MaxValue }
    public struct Item { public sbyte type, Type; }
    public struct Money { public long cents; }
    public struct Sealed { public int inside; }
    public struct Purse { public Money money; }
    public struct Letter : NetworkMessage { public Sealed seal; }
    public struct Nothing : NetworkMessage { }
    public class Tree { public List<Tree> children; public Leaf leaf; }
    public class Leaf { public Tree owner; }
    public class Named { public string name = "base"; public int age; }

    public class Pet : Named
    {
        public new string name = "own";
        [NonSerialized] public int skipped;
        internal int inner;
        protected int kin;
        protected internal char grade = 'A';
        public static int all;
        public int Property { get; set; }
    }

    public static class Writers
    {
        public static void WriteMoney(this NetworkWriter writer, Money money) { }
        public static void WriteSealed(this NetworkWriter writer, Sealed value) { }
        public static void WriteIgnored(this NetworkWriter writer, Vector3 value) { }
    }

    public abstract class Holder<T> : NetworkBehaviour
    {
        [SyncVar] int held = 1;
        public readonly SyncList<T> passedOver = [];
        [Command] public void CmdDrop(NetworkConnectionToClient sender, int count) { }
    }

    public class Hand : Holder<int>
    {
        [SyncVar] int held = 2;

        // What the Weaver adds, but for the bit: C# loads a smaller one with another instruction.
        public int Networkheld { set => Set(value, ref held, 1UL << 32); }

        void Set(int value, ref int field, ulong bit) { }
    }

    public class Cat : Animal
    {
        [Command] public override void CmdFeed() { }
        [Command] public void CmdFeed(Item item, float m_grams) { }
        [TargetRpc(channel = Channels.Unreliable)] public void TargetPurr(NetworkConnection target, double loudness) { }
    }

    public class Kitten : Cat
    {
        public override void CmdFeed() { }
    }

    public class Ghost : Animal
    {
        public override void OnDeserialize(NetworkReader reader, bool initialState) { }
    }

    public class Wallet : NetworkBehaviour { [SyncVar] public Purse purse; [SyncVar] public int coins = 3; }

    public class Safe : NetworkBehaviour
    {
        [SyncVar] public Sealed contents;
        [Command] public void CmdOpen(int code) { }
        [Command] public void CmdFill(Dictionary<string, int> contents) { }
    }

    public class Scores : SyncList<Demo.Item> { }

    public class Everything : NetworkBehaviour
    {
        [SyncVar] public string text = " é\u0301 \"#1\" \\ :( \u00a0\n😀";
        [SyncVar] public float far = float.PositiveInfinity, tiny = 1e-20f;
        [SyncVar] public Quaternion turn = new Quaternion(0, 0.6f, 0, 0.8f);
        [SyncVar] public long? maybe = 0;
        [SyncVar] public Wide wide = Wide.Most;
        [SyncVar] public decimal price = -1.5m;
        [SyncVar] public DateTime born = new DateTime(2001, 2, 3, 6, 0, 0);
        [SyncVar] public Guid id = new Guid("00112233-4455-6677-8899-aabbccddeeff");
        [SyncVar] public Pet pet = new Pet();
        [SyncVar] public Tree tree = new Tree { children = [new Tree(), null] };
        [SyncVar] public string[] 名前 = ["(", "", null];
        [SyncVar] public HashSet<Team> teams;
        [SyncVar] public ArraySegment<short> segment;
        [SyncVar] public Stats friend;
        [SyncVar] public Item type = new Item { Type = -1 };
        [field: SyncVar] public bool Auto { get; set; } = true;
        public readonly Scores scores = [new Demo.Item { id = 7 }, default];
        public readonly SyncDictionary<Note, Vector3> places = new() { { new Note { level = 1 }, new Vector3(1, 2, 3) } };
        public readonly SyncHashSet<Demo.Item> owned = [];
    }
}
