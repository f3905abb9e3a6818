using GasMirror.Core;

namespace GasMirror.Tests;

internal static class RulesTests
{
    private static byte[] Body(MessageKind kind) => Exchange.Messages.First(message => message.Kind == kind).Body;

    [Test]
    static void DecodesTheDocumentedRules()
    {
        Tables rules = Tables.Decode(Body(MessageKind.Rules));
        Assert.Equal(Convert.ToHexStringLower(Body(MessageKind.Welcome), 1, 16), rules.Hash.ToString());
        Assert.Equal((30, 5L, 15L, Tables.None), (rules.TickRate, rules.InputBuffer, rules.MaxRewind, rules.Life));
        Assert.Equal(new Bounds(Value.MinValue, Value.MaxValue), rules.Attributes[0].Bounds);
        Assert.True(rules.Is(Tables.TagDead, rules.TagByName["State"]));
        Assert.False(rules.Is(Tables.TagDead, rules.TagByName["Event"]));

        AbilityDef heal = rules.Abilities.Single();
        Assert.Equal((rules.AttrByName["Mana"], (Value)10), (heal.Cost.Single().Attr, Constant(heal.Cost[0].Amount)));
        Assert.Equal(("Cooldown.Heal", (Value)30), (rules.Tags[heal.Cooldowns.Single().Tag].Name, Constant(heal.Cooldowns[0].Duration)));
        Assert.False(heal.Spatial);
        EffectDef mend = rules.Effects[rules.Actions[heal.OnCommit.Single()].Effect];
        Assert.Equal(("Mend", Op.Add, (Value)5), (mend.Name, mend.Modifiers.Single().Op, Constant(mend.Modifiers[0].Magnitude)));
        Assert.SequenceEqual([true, true], rules.Units.Single().Has);
        Assert.Equal(Value.FromFloat(0.5), rules.Units[0].Radius);

        static Value Constant(Formula formula) => Value.FromRaw(formula.Code.Single(instr => instr.Op == Opcode.Const).Arg);
    }

    [Test]
    static void SaysWhatIsWrong()
    {
        static void Refuses(string part, string replacement, string why)
        {
            string[] around = Convert.ToHexStringLower(Body(MessageKind.Rules)).Split(part, 2);
            byte[] body = Convert.FromHexString(around[0] + replacement + around[1]);
            Assert.Contains(why, Assert.Throws<ProtocolException>(() => Tables.Decode(body)).Message);
        }

        Refuses("021d05", "031d05", "their format is version 3, and this program reads version 2");
        Refuses("050f0100", "050f00", "0 is outside 0 to -1"); // no cue at all
        Refuses("747564650000" + "0001", "747564650000" + "010001", "a level table is empty");
        Refuses("05537461746500", "05537461746501", "0 is outside -1 to -1"); // a tag under itself
        Refuses("020101000102", "024001000102", "the data is too short for its tables");
        Refuses("010000044d616e61", "01010000044d616e61", "attribute Health is bounded by itself");
        Refuses("01000000010014", "010000000110", "the formula lacks an operand");
        Refuses("01000000010014", "010000000200140014", "the formula leaves more than one value");
        Refuses("01000000010014", "0100000011" + string.Concat(Enumerable.Repeat("05", 17)), "the formula is nested too deeply");
        Assert.Contains("over the limit", Assert.Throws<ProtocolException>(() => Tables.Decode(new byte[Tables.MaxEncoded + 1])).Message);
        Assert.Contains("left over", Assert.Throws<ProtocolException>(() => Tables.Decode([.. Body(MessageKind.Rules), 0])).Message);
    }

    [Test]
    static void EveryTruncationIsRefused()
    {
        byte[] body = Body(MessageKind.Rules);
        for (int n = 0; n < body.Length; n++) Assert.Throws<ProtocolException>(() => Tables.Decode(body.AsSpan(0, n)), $"{n} bytes");
    }

    [Test]
    static void DamagedRulesDecodeOrThrowProtocolException()
    {
        var random = new Random(1);
        int refused = 0;
        for (int i = 0; i < 5000; i++)
        {
            List<byte> body = [.. Body(MessageKind.Rules)];
            for (int edits = random.Next(1, 4); edits > 0; edits--)
            {
                int at = random.Next(body.Count);
                if (random.Next(4) != 0) body.RemoveAt(at);
                if (random.Next(4) != 0) body.Insert(at, (byte)(random.Next(256) >> random.Next(8)));
            }
            try
            {
                Tables.Decode([.. body]);
            }
            catch (ProtocolException)
            {
                refused++;
            }
        }
        Assert.True(refused is > 2500 and < 4900, $"{refused} were refused");
    }
}
