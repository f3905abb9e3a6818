#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>Reads compiled rules and checks that every index and number is in range.</summary>
    internal sealed partial class RulesDecoder
    {
        private const int FormatVersion = 2;
        // The most parts that a dotted name has room for.
        private const int MaxTagDepth = (Tables.MaxName + 1) / 2;

        private readonly Reader reader = new();
        private readonly Tables rules = new();
        // Only the server runs Go code, so only these counts matter.
        private int calculations, customAbilities;
        // Bytes that the tables sized so far must take.
        private int promised;

        public RulesDecoder(ReadOnlySpan<byte> data) => reader.Reset(data);

        public Tables Decode()
        {
            int version = reader.Index(Tables.MaxEntries);
            if (version != FormatVersion)
            {
                throw new ProtocolException($"their format is version {version}, and this program reads version {FormatVersion}");
            }
            rules.TickRate = reader.Range(1, Tables.MaxTickRate);
            rules.InputBuffer = Ticks();
            rules.MaxRewind = Ticks();
            rules.Cues = List(Name);
            rules.Teams = List(Name);
            rules.CallerValues = List(Name);
            calculations = List(Name).Length;
            customAbilities = List(Name).Length;
            rules.Levels = List(LevelTable);
            rules.Scenes = List(ReadScene, Tables.MaxScenes);
            rules.Tags = TagTable();

            // The tables refer to each other, so all their sizes come first.
            rules.Attributes = Sized<AttributeDef>(6);
            if (rules.Attributes.Length > Tables.MaxAttributes)
            {
                throw new ProtocolException($"there are {rules.Attributes.Length} attributes, over the limit of {Tables.MaxAttributes}");
            }
            rules.Effects = Sized<EffectDef>(32);
            rules.Abilities = Sized<AbilityDef>(24);
            rules.Objects = Sized<ObjectDef>(16);
            rules.Units = Sized<UnitDef>(7);
            rules.Actions = Sized<ActionDef>(9);
            rules.Speed = reader.Range(Tables.None, rules.Attributes.Length - 1);
            rules.Life = reader.Range(Tables.None, rules.Attributes.Length - 1);
            Indexes(rules.Attributes.Length); // what a respawn restores, which only the server does
            Fill(rules.Attributes, ReadAttribute);
            Fill(rules.Effects, ReadEffect);
            Fill(rules.Abilities, ReadAbility);
            Fill(rules.Objects, ReadObject);
            Fill(rules.Units, ReadUnit);
            Fill(rules.Actions, ReadAction);
            ReadAppendices();
            CheckPlaces();

            bool hasFirstNames = rules.Cues.Length > 0 && rules.Teams.Length > 0 && rules.CallerValues.Length > 0 && rules.Scenes.Length > 0;
            if (!hasFirstNames || rules.Tags.Length <= Tables.TagRespawn || rules.Actions.Length < rules.Effects.Length)
            {
                throw new ProtocolException("a built-in entry is missing");
            }
            reader.Finish();
            return rules;
        }

        private SceneDef ReadScene()
        {
            Name(); // which only the server uses
            Wall[] walls = List(ReadWall);
            int flags = reader.Flags(3), least = 0;
            var scene = new SceneDef { Index = new Walls(walls), HasGround = Bit(flags, 0) };
            if (scene.HasGround) scene.Ground = Height();
            if (Bit(flags, 1)) scene.LevelHash = RulesHash.Read(reader);
            if (Bit(flags, 2)) scene.OnMesh = new Walls(List(NextWall, walls.Length));
            return scene;

            Wall NextWall()
            {
                int i = reader.Range(least, walls.Length - 1);
                least = i + 1;
                return walls[i];
            }
        }

        private static T[] Fill<T>(T[] entries, Func<T> read)
        {
            for (int i = 0; i < entries.Length; i++) entries[i] = read();
            return entries;
        }

        private static bool Bit(int flags, int index) => (flags >> index & 1) != 0;

        private T[] List<T>(Func<T> read, int limit = Tables.MaxEntries)
        {
            int n = reader.Count(limit);
            return n == 0 ? Array.Empty<T>() : Fill(new T[n], read);
        }

        // A table whose entries come later and take at least entryBytes each.
        private T[] Sized<T>(int entryBytes)
        {
            int n = reader.Count(Tables.MaxEntries);
            promised += n * entryBytes;
            return promised <= reader.Remaining ? new T[n] : throw new ProtocolException("the data is too short for its tables");
        }

        private string Name() => reader.String(Tables.MaxName);

        private long Ticks() => reader.Range(0, Tables.MaxTicks);

        private int UpTo(int last) => reader.Range(0, last);

        private bool Flag() => reader.Flags(1) != 0;

        private int Attr() => reader.Index(rules.Attributes.Length);

        private int Tag() => reader.Index(rules.Tags.Length);

        private int Cue() => reader.Index(rules.Cues.Length);

        private int Caller() => reader.Index(rules.CallerValues.Length);

        private int[] Indexes(int tableLength) => List(() => reader.Index(tableLength));

        private int[] Tags() => Indexes(rules.Tags.Length);

        private int[] Actions() => Indexes(rules.Actions.Length);

        private Period ReadPeriod()
        {
            Value ticks = reader.Value();
            bool inRange = ticks == Value.Zero || (ticks >= Period.Min && ticks <= Value.FromInt(Tables.MaxTicks));
            return inRange ? new Period(ticks) : throw new ProtocolException($"a period of {ticks} ticks is out of range");
        }

        private Value Height()
        {
            Value height = reader.Value();
            return height.Abs() <= Vec.Limit ? height : throw new ProtocolException($"a height of {height} is out of range");
        }

        private Value[] LevelTable()
        {
            Value[] table = List(reader.Value, Tables.MaxLevel);
            return table.Length > 0 ? table : throw new ProtocolException("a level table is empty");
        }

        private TagDef[] TagTable()
        {
            var tags = new TagDef[reader.Count(Tables.MaxEntries)];
            var depths = new int[tags.Length];
            for (int i = 0; i < tags.Length; i++)
            {
                tags[i] = new TagDef { Name = Name(), Parent = reader.Range(Tables.None, i - 1) };
                depths[i] = tags[i].Parent == Tables.None ? 1 : depths[tags[i].Parent] + 1;
                if (depths[i] > MaxTagDepth) throw new ProtocolException($"a tag is nested more than {MaxTagDepth} deep");
            }
            return tags;
        }

        private Formula ReadFormula()
        {
            Instr[] code = List(ReadInstr, Formula.MaxProgram);
            return code.Length == 0 ? Formula.None : new Formula(code);
        }

        private Subject ReadSubject() => (Subject)reader.Index((int)Subject.Count);

        private Instr ReadInstr()
        {
            (Opcode op, Subject of) = ReadOpcode();
            return new Instr(op, op switch
            {
                Opcode.Const => reader.Value().Raw,
                Opcode.Attr => Attr(),
                Opcode.Tag => Tag(),
                Opcode.Stacks => reader.Index(rules.Effects.Length),
                Opcode.AbilityLevel => reader.Index(rules.Abilities.Length),
                Opcode.Distance or Opcode.Angle => (long)ReadSubject(),
                Opcode.CountNear or Opcode.CountAll => throw new ProtocolException("a count is only in the server's rules"),
                Opcode.Table => reader.Index(rules.Levels.Length),
                Opcode.Caller => Caller(),
                Opcode.Calc => reader.Index(calculations),
                _ => 0,
            }, of);
        }

        private Vec ReadVec() => new Vec(reader.Value(), reader.Value(), reader.Value());

        private Wall ReadWall() => new Wall
        {
            Kind = (WallKind)UpTo((int)WallKind.CapsuleWall),
            Center = ReadVec(),
            Size = ReadVec(),
            Rotation = ReadVec(),
            Radius = reader.Value(),
            Height = reader.Value(),
        };

        private Shape ReadShape() => new Shape
        {
            Kind = (ShapeKind)UpTo((int)ShapeKind.Ray),
            Radius = reader.Value(),
            Angle = reader.Value(),
            Length = reader.Value(),
            Width = reader.Value(),
            Height = reader.Value(),
        };

        private void Read(Requirement requirement)
        {
            requirement.All = Tags();
            requirement.Not = Tags();
            requirements.Add(requirement);
        }

        private void Read(Filter filter)
        {
            filter.Relations = (Relation)UpTo((int)(Relation.Self | Relation.Ally | Relation.Enemy));
            Read(filter.Require);
        }

        private Grant ReadGrant() => new Grant(reader.Index(rules.Abilities.Length), UpTo(Tables.MaxLevel));

        private CostDef ReadCost() => new CostDef { Attr = Attr(), Amount = ReadFormula() };
    }
}
